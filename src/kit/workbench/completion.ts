/** An engine as one text. A single file with the default names and limits is just its source; the rest are bundles. */
import { programAfterThinking, withoutThinking } from "../../core/thinking.js";
import type { Assignment } from "./assignment.js";
import { BUNDLE_MARK, READABLE_BYTES, readBundle, writeBundle } from "./bundle.js";
import type { EngineSource } from "./definition.js";
import { DEFAULT_FUNCTION, type Engine, entryFileIn, findEntryFile, fingerprint } from "./engine.js";
import { LIMITS } from "./limits.js";
import { Refusal } from "./refusal.js";
import { filesOf, isCode } from "./source.js";
import { toWorkspace } from "./workspace.js";

type Defaults = Pick<Assignment, "starter" | "entryModule">;

const FENCE = /^```[\w+-]*[ \t]*\r?$/m;

/** A model's reply has its engine in the last code fence that defines the function. Bare source may hold fences too. */
function sourceIn(text: string): string {
  const answer = programAfterThinking(text);
  const parts = answer.trimStart().split(FENCE);
  const [prose, blocks] = [0, 1].map((side) => parts.filter((_, index) => index % 2 === side));
  if (!blocks?.length || prose?.some((part) => isCode(part) || withoutThinking(part).stillThinking)) return answer;
  const engine = blocks.findLast((block) => isCode(block) && block.includes(DEFAULT_FUNCTION)) ?? blocks.at(-1);
  return (engine ?? "").replace(/^\n/, "");
}

const isBundle = (text: string): boolean => text.trimStart().startsWith(BUNDLE_MARK);

/** The source laid over the starter, with the default function and time limits. */
export function engineFrom({ starter, entryModule }: Defaults, source: EngineSource): Engine {
  const own = filesOf(entryModule, source);
  const files = toWorkspace(new Map([...starter, ...own]));
  return {
    files,
    entryFile: entryFileIn(own, entryModule) ?? findEntryFile(files, entryModule),
    entryFunction: DEFAULT_FUNCTION,
    caseSeconds: LIMITS.caseSeconds.default,
    batchSeconds: LIMITS.batchSeconds.default,
  };
}

function readSource(defaults: Defaults, text: string): Engine {
  const source = sourceIn(text);
  if (source.trim() === "") throw new Refusal("the completion is empty");
  return engineFrom(defaults, source);
}

/** Throws a `Refusal` for a text that holds no engine. */
export const readCompletion = (defaults: Defaults, text: string): Engine =>
  isBundle(text) ? readBundle(defaults.starter, text.trimStart()) : readSource(defaults, text);

export async function writeCompletion(defaults: Defaults, engine: Engine): Promise<string> {
  const source = engine.files.get(engine.entryFile)?.toString() ?? "";
  const isBare = source.trim() !== "" && !isBundle(source) && sourceIn(source) === source;
  const isPlain = isBare && source.length <= READABLE_BYTES;
  const isWhole = isPlain && fingerprint(readSource(defaults, source)) === fingerprint(engine);
  return isWhole ? source : writeBundle(defaults.starter, engine);
}
