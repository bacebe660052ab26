/** The solution as an episode: read the evidence, write the engine for some chapters, run it, and extend it. */
import type { Move } from "../../../kit/index.js";
import type { TaxTask } from "../drawn.js";
import { MOUNT_POINT } from "../paths.js";
import { kindsIn } from "./absent-kinds.js";
import { chaptersIn, solutionFor, visibleDocuments } from "./index.js";
import { asFiles, oracleProgram, statementsOf } from "./program.js";

/** The share of the chapters that each stage has reached. The first is one chapter. */
const STAGES = [0.01, 0.4, 0.7, 1];
const DOCUMENTS_AT_ONCE = 6;

const GUIDES = {
  "SPEC.md": "I will start with the specification: the graded lines, the arithmetic and the assumptions.",
  "LAW.md": "Next, the year's figures.",
  "ACT.md": "The Act amends some of those figures, and every return is graded under it.",
};

const shell = (command: string, say?: string): Move => ({ tool: "bash", input: { command }, say });

/** An example of each kind of document that has not been `seen`, and in the first stage of each layout. */
function examples(task: TaxTask, chapters: readonly string[], seen: Set<string>): string[] {
  const titles = [...kindsIn(statementsOf(oracleProgram())).values()];
  const isFirstStage = seen.size === 0;
  return visibleDocuments(task, chapters).flatMap(([path, text]) => {
    const heading = text.slice(0, text.indexOf("\n"));
    const kinds = titles.filter((title) => text.toLowerCase().includes(title));
    const novelties = [...kinds, ...(isFirstStage ? [heading] : [])].filter((each) => !seen.has(each));
    for (const each of novelties) seen.add(each);
    return novelties.length > 0 ? path : [];
  });
}

function reading(paths: readonly string[], chapters: string): Move[] {
  const household = paths.slice(0, 1).map((path) => path.replace(/documents\/.*/, "meta.json"));
  const all = [...household, ...paths];
  return Array.from({ length: Math.ceil(all.length / DOCUMENTS_AT_ONCE) }, (_, batch) => {
    const some = all.slice(batch * DOCUMENTS_AT_ONCE, (batch + 1) * DOCUMENTS_AT_ONCE);
    const say = batch === 0 ? `Now the documents that are new in ${chapters}.` : undefined;
    return shell(`cd ${MOUNT_POINT} && tail -v -n +1 ${some.join(" ")}`, say);
  });
}

export function stagedSolution(task: TaxTask): Move[] {
  const all = chaptersIn(task);
  const moves: Move[] = Object.entries(GUIDES)
    .filter(([name]) => task.files.has(name))
    .map(([name, say]) => ({ tool: "read", input: { file_path: `${MOUNT_POINT}/${name}` }, say }));
  const seen = new Set<string>();
  let written = new Map<string, string>();
  let done = 0;
  for (const reached of new Set(STAGES.map((share) => Math.ceil(share * all.length)))) {
    const added = all.slice(done, reached);
    const names = added.join(", ");
    const files = asFiles(solutionFor(task, all.slice(0, reached)));
    const writing = [...files]
      .filter(([name, content]) => written.get(name) !== content)
      .map(([name, content], place) => ({
        tool: "write",
        input: { file_path: `/workspace/${name}`, content },
        say: place === 0 ? `I will ${done === 0 ? "write" : "extend"} the engine for ${names}.` : undefined,
      }));
    if (done > 0) moves.push(shell('cd /workspace && git add --all && git commit --quiet --message "Checkpoint"'));
    moves.push(...reading(examples(task, added, seen), names), ...writing);
    moves.push({ tool: "run_engine", input: {}, say: "Let me see what the scoreboard says." });
    [written, done] = [files, reached];
  }
  return moves;
}
