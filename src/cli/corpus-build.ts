import { join, resolve } from "node:path";
import type { Command } from "commander";
import { InputError } from "../core/errors.js";
import { certifyTask, isExplained, surveyWide } from "../environments/tax1040/certify/index.js";
import { differencesFromShipped } from "../environments/tax1040/certify/reproduce.js";
import { prepareFolder, storeCorpus, storeReport } from "../environments/tax1040/certify/store.js";
import { chapterName } from "../environments/tax1040/corpus/draw.js";
import { SHIPPED_FOLDER } from "../environments/tax1040/corpus/manifest.js";
import { hasShippedHouseholds, recipeOf } from "../environments/tax1040/corpus/recipe.js";
import { select } from "../environments/tax1040/select.js";
import { parseId } from "../environments/tax1040/task-id.js";
import type { Certificate } from "../tax/certify/audit.js";
import { type OutsideCalculator, withCalculators } from "../tax/certify/calculators.js";
import { installCalculators } from "../tax/certify/install.js";
import { describeCheck, type Provenance, provenanceOf, shareOf } from "../tax/certify/provenance.js";
import { type CorpusFlags, defineCorpusAction } from "./corpus-options.js";
import { wholeNumber } from "./options.js";
import { print, printMessage } from "./output.js";
import { formatTable } from "./table.js";

const MOST_WIDE = 1_000_000;
const MOST_TASKS = 10_000;

interface BuildFlags extends CorpusFlags {
  readonly out?: string;
  readonly wide?: number;
  readonly python?: string;
  readonly json?: boolean;
}

interface Result {
  readonly report: Certificate;
  readonly passed: boolean;
  readonly conclusion: string;
  readonly provenance?: readonly Provenance[];
}

function taskIds(flags: BuildFlags): string[] {
  if (flags.task !== undefined) return [flags.task];
  const tasks = select({ num_tasks: 1, ...flags.selection });
  if (tasks.size > MOST_TASKS) throw new InputError(`at most ${MOST_TASKS} tasks can be certified at once`);
  return Array.from({ length: tasks.size }, (_, index) => tasks.idAt(index));
}

function formatReport({ task, engines, chapters, disagreements }: Certificate): string {
  const outside = Object.entries(engines).map(([name, version]) => `${name} ${version}`);
  const sum = (field: "households" | "agreeing" | "graded_lines") => chapters.reduce((n, each) => n + each[field], 0);
  const agreement = formatTable(
    ["chapter", "households", "all three agree", "graded lines"],
    [
      ...chapters.map((each) => [chapterName(each.chapter), each.households, each.agreeing, each.graded_lines]),
      ["all", sum("households"), sum("agreeing"), sum("graded_lines")],
    ],
  );
  const calculators = ["ledgergym", ...Object.keys(engines)];
  const rows = disagreements.map(({ draw, line, values, cause }) => [
    draw,
    line,
    ...calculators.map((name) => values[name]?.toFixed(2) ?? ""),
    cause,
  ]);
  const log = rows.length > 0 ? [formatTable(["draw", "line", ...calculators, "cause"], rows)] : [];
  return `${[`${task} against ${outside.join(" and ")}, in formula arithmetic`, agreement, ...log].join("\n\n")}\n\n`;
}

function formatProvenance(groups: readonly Provenance[]): string {
  const rows = groups.map((group) => [describeCheck(group), group.values, shareOf([group], groups)]);
  return `${formatTable(["besides ledgergym", "graded lines", "share"], rows)}\n\n`;
}

async function survey(id: string, count: number, engines: readonly OutsideCalculator[]): Promise<Result> {
  const report = await surveyWide(id, count, engines, (done) => printMessage(`${done} of ${count} households`));
  const passed = isExplained(report);
  return { report, passed, conclusion: passed ? "no unexplained disagreement" : "a disagreement is unexplained" };
}

async function build(id: string, folder: string | undefined, engines: readonly OutsideCalculator[]): Promise<Result> {
  const certified = await certifyTask(id, engines);
  const { report, passed, recipe } = certified;
  if (!passed) return { report, passed, conclusion: "not certified: the calculators disagree" };
  const replacesShipped = folder !== undefined && resolve(folder) === SHIPPED_FOLDER;
  const mustReproduce = hasShippedHouseholds(recipe) && !replacesShipped;
  const differences = mustReproduce ? differencesFromShipped(certified) : [];
  if (folder !== undefined) storeCorpus(folder, certified);
  if (differences.length > 0) {
    return { report, passed: false, conclusion: `the shipped manifest differs in ${differences.join(", ")}` };
  }
  const conclusion = mustReproduce ? "certified; the shipped manifest is reproduced" : "certified";
  const keys = certified.drawn.map(({ key }) => key);
  return { report, passed, conclusion, provenance: provenanceOf(report.line_sources, keys) };
}

async function buildAll(flags: BuildFlags): Promise<void> {
  const { out, wide, python, json } = flags;
  const ids = taskIds(flags);
  // A bad id, a missing secret or a bad folder is refused before the slow start.
  for (const id of ids) recipeOf(parseId(id));
  if (out !== undefined) prepareFolder(out);
  const installation = installCalculators({ python, say: printMessage });
  printMessage("Starting the outside engines, which takes about a minute");
  await withCalculators(installation, async (engines) => {
    for (const id of ids) {
      const folder = out !== undefined && ids.length > 1 ? join(out, id) : out;
      const { report, passed, conclusion, provenance } = await (wide
        ? survey(id, wide, engines)
        : build(id, folder, engines));
      if (folder !== undefined) storeReport(folder, report);
      await print(json ? `${JSON.stringify({ ...report, passed })}\n` : formatReport(report));
      if (provenance && !json) await print(formatProvenance(provenance));
      printMessage(`${id}: ${conclusion}`);
      if (!passed) process.exitCode = 1;
    }
  });
}

export function defineBuild(command: Command): Promise<void> {
  command
    .description("Certify a corpus with Tax-Calculator and PolicyEngine-US, and reproduce the shipped manifest")
    .option("--out <folder>", "write the households, keys, manifest and certification.json here")
    .option("--wide <count>", "compare this many other households instead of the corpus", wholeNumber(1, MOST_WIDE))
    .option("--python <path>", "the Python 3.12 to install the engines with (default: find or fetch one)")
    .option("--json", "print one JSON report a line");
  return defineCorpusAction(command, buildAll);
}
