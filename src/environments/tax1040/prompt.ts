/** The task's prompt. A change to it is a change of `VERSION`. */
import { type PromptMessage, SANDBOX_LIMITS, type WorkbenchPromptContext } from "../../kit/index.js";
import { printedId } from "../../tax/catalogue/index.js";
import { chaptersOf } from "../../tax/chapters/index.js";
import type { Scope } from "../../tax/scope.js";
import { SET_SIZES } from "./corpus/recipe.js";
import { ENTRY_MODULE, HELD_OUT_LIST, MOUNT_POINT, POOL_FOLDER } from "./paths.js";
import { publishedScope } from "./scope.js";
import { allChapters, hasVariant, type TaskSpec, type Variant } from "./task-id.js";

type Limits = WorkbenchPromptContext["limits"];

const MIB = 2 ** 20;

const SYSTEM =
  "You are a software engineer who knows U.S. federal income tax. You work alone in a sandbox, through tools, " +
  "and nobody will answer questions. Keep going until every line is right or you can make no more progress.";

const variantNotes = (year: number): Partial<Record<Variant, string>> => ({
  "open-book": `${MOUNT_POINT}/LAW.md has the tables and thresholds of ${year} law.`,
  reform: `${MOUNT_POINT}/ACT.md is a fictitious Act that amends that law. Every return is graded under the amended law.`,
  filed: "Returns are figured as they are really filed, with the Tax Table and the EIC Table. SPEC.md says how.",
  rounded: "Amounts are rounded to whole dollars on the way, so that a printed return adds up. SPEC.md says where.",
  wide: "The packets have less common forms and facts too, from chapter 11 on.",
  messy:
    "The documents are as clients bring them: corrected forms, duplicates, consolidated statements, last year's " +
    "forms and stray letters. SPEC.md says how each is treated.",
});

/** Every chapter up to the last one in play, since each builds on those before it. */
function roadmap(scope: Scope, chapters: readonly number[]): string {
  return chaptersOf(scope)
    .slice(0, Math.max(...chapters))
    .map(({ number, title, adds }) => {
      const absent = chapters.includes(number) ? "" : " (no packets of its own in this task)";
      return `${number}. ${title}: ${adds}${absent}`;
    })
    .join("\n");
}

function brief(spec: TaskSpec, limits: Limits): string {
  const { year, variants, draw } = spec;
  const scope = publishedScope(spec);
  const chapters = draw?.chapters ?? allChapters(variants);
  const notes = Object.entries(variantNotes(year)).filter(([variant]) => hasVariant(variants, variant as Variant));
  const { caseSeconds, batchSeconds, workspace, sandbox } = SANDBOX_LIMITS;
  return `Write an engine that prepares ${year} U.S. federal income tax returns (Form 1040) from folders of tax documents.

## What you have
- ${MOUNT_POINT}/SPEC.md lists the graded lines, the arithmetic and the assumptions. Read it first.
- ${MOUNT_POINT}/${POOL_FOLDER}/ has ${chapters.length * SET_SIZES.visible} example packets, one household each, without answers.
${notes.map(([, note]) => `- ${note}\n`).join("")}- /workspace is yours, and is a git repository. ${HELD_OUT_LIST} names the ${chapters.length * SET_SIZES.heldOut} held-out packets that you are graded on and cannot read.
- Python 3 with its standard library, git and the usual shell tools. There is no network, and tax libraries such as PolicyEngine and Tax-Calculator are refused.

## What to write
/workspace/${ENTRY_MODULE}.py, which may import your other modules, with:

    def solve(packet_id: str, packet_dir: str) -> dict[str, int | float]

It returns dollars by line id, such as {"${printedId(scope, "1040.11")}": 52738, "1040.25a": 4870}. On Node, ${ENTRY_MODULE}.js or ${ENTRY_MODULE}.mjs exporting solve works the same way.

## Roadmap
A packet's id starts with its chapter. Each chapter adds to those before it.
${roadmap(scope, chapters)}

## How to work
Read some packets, write or extend the engine, try it on the examples, call run_engine, and go on from its scoreboard to the next chapter. Commit a checkpoint after each gain, so that you can undo a step that breaks something.

## Reward
An atom is one graded line of one held-out packet. It is right when your value and the key round to the same whole dollar.
- Only run_engine earns reward: +1 for each atom that became right, -1 for each that stopped being right. Your total is the number of atoms right in your last full run, so end on a run of your best engine.
- A run on some \`packets\` only is a trial. It shows a scoreboard and moves no reward.
- The task is finished when one run gets every atom right. progress shows the count without grading.
- Your last engine is also scored on packets that give no feedback, so implement the law and do not fit the scoreboard.

## Limits
- ${limits.max_engine_runs} calls of run_engine, trials included. You get back counts and error locations, never values or the engine's output.
- By default ${caseSeconds.default} s of CPU time a packet and ${batchSeconds.default} s a run; at most ${caseSeconds.most} s and ${batchSeconds.most} s.
- /workspace may hold ${workspace.files} files and ${workspace.expandedBytes / MIB} MB, or ${workspace.compressedBytes / MIB} MB compressed. A sandbox has ${sandbox.memoryBytes / MIB} MB of memory and ${sandbox.processes} processes.`;
}

export const promptOf = (spec: TaskSpec, limits: Limits): PromptMessage<string>[] => [
  { role: "system", content: SYSTEM },
  { role: "user", content: brief(spec, limits) },
];
