/** What `demo` plays and prints. Every figure comes from a real run, which is left for the viewer. */
import type { Environment, Selection } from "../core/environment.js";
import { HostError } from "../core/errors.js";
import { loadEnvironment } from "../environments/registry.js";
import { decimal, percent } from "../report/wording.js";
import { evaluate } from "../runs/evaluate.js";
import type { Rollout } from "../runs/format.js";
import { newRunFolder } from "../runs/writer.js";
import { chooseBackend } from "../sandbox/index.js";
import { print } from "./output.js";
import { formatTable } from "./table.js";

const PRORATION_TASKS = 100;
const BUGGY_POLICY = "bug:utc-date";

const PRORATION_POLICIES = {
  oracle: "follows the rulebook",
  [BUGGY_POLICY]: "reads each date in UTC",
  "bug:tax-before-discount": "taxes the amount before its discount",
  "all-zeros": "answers zero to everything",
};

const TAX_POLICIES = {
  oracle: "a whole engine",
  regress: "breaks a line in its second run",
  "copy-boxes": "only copies boxes from the forms",
};

const RETURN_TASKS = 20;
const RETURN_POLICIES = {
  oracle: "prepares every line",
  "mistake:no-capital-loss-carryover": "does not read last year's return",
  "standard-deduction": "reads only the Forms W-2",
};

const MIGRATION_POLICIES = {
  oracle: "has every hidden behaviour",
  half: "has every other one",
  documented: "follows the written policy",
};

const say = (text: string): Promise<void> => print(`${text}\n\n`);
const indented = (text: string): string => text.trimEnd().replace(/^(?=.)/gm, "  ");

async function play(environment: Environment, policies: Record<string, string>, selection: Selection, parent: string) {
  const played = [];
  for (const [policy, habit] of Object.entries(policies)) {
    const rollouts: Rollout[] = [];
    const { summary } = await evaluate({
      environment,
      selection,
      policy,
      out: newRunFolder(environment.name, policy, parent),
      onProgress: ({ rollout }) => rollout && rollouts.push(rollout),
    });
    if (!summary.complete) throw new HostError(`policy ${policy} was not scored: ${summary.errors[0]?.error}`);
    played.push({ policy, habit, summary, rollouts });
  }
  return played;
}

function sayScores(played: Awaited<ReturnType<typeof play>>): Promise<void> {
  const rows = played.map(({ policy, habit, summary }) => [
    policy,
    habit,
    percent(summary.exact_rate),
    decimal(summary.mean_reward),
    decimal(summary.mean_dense),
  ]);
  return say(formatTable(["policy", "what it does", "exact", "reward", "dense"], rows));
}

export async function showTaxReturn(parent: string): Promise<void> {
  await say(
    `== tax-return: prepare or audit a return from a client's papers, in one turn (${RETURN_TASKS} test tasks)`,
  );
  await sayScores(
    await play(await loadEnvironment("tax-return"), RETURN_POLICIES, { num_tasks: RETURN_TASKS }, parent),
  );
}

export async function showProrationBench(parent: string): Promise<void> {
  await say(`== proration-bench: work out or audit a prorated invoice, in one turn (${PRORATION_TASKS} test tasks)`);
  const environment = await loadEnvironment("proration-bench");
  const played = await play(environment, PRORATION_POLICIES, { num_tasks: PRORATION_TASKS }, parent);
  await sayScores(played);

  const wrong = played.find(({ policy }) => policy === BUGGY_POLICY)?.rollouts.find(({ grade }) => !grade?.exact);
  if (!wrong) return;
  const { summary, first_wrong_field } = await environment.explain(wrong.id, wrong);
  await say(`Wrong answers are diagnosed. ${wrong.id} first goes wrong at ${first_wrong_field}: ${summary}.`);
}

export async function showTax1040(parent: string): Promise<void> {
  await say("== tax1040: write a Form 1040 engine in a sandbox, scored on returns that it never sees");
  // Refuses before any run is written.
  await chooseBackend();
  const played = await play(await loadEnvironment("tax1040"), TAX_POLICIES, {}, parent);
  const rows = played.map(({ policy, habit, summary: { mean_reward, metrics } }) => [
    policy,
    habit,
    ...[mean_reward, metrics.whole_rate, metrics.sealed_score].map(percent),
  ]);
  await say(formatTable(["policy", "what it does", "lines right", "whole returns", "sealed lines"], rows));

  const last = played.at(-1);
  const scoreboard = last?.rollouts[0]?.transcript.findLast(({ role }) => role === "tool")?.content;
  // The table by line that follows is too long to show here.
  const byChapter = scoreboard?.split("\n\n").slice(0, 2).join("\n\n");
  if (byChapter) await say(`What run_engine told ${last?.policy}:\n\n${indented(byChapter)}`);
}

export async function showBillingMigration(parent: string): Promise<void> {
  await say("== billing-migration: infer an old billing system's undocumented behaviour from its past invoices");
  const environment = await loadEnvironment("billing-migration");
  const played = await play(environment, MIGRATION_POLICIES, { levels: [2], num_tasks: 1 }, parent);
  const rows = played.map(({ policy, habit, summary }) => [policy, habit, percent(summary.mean_reward)]);
  await say(formatTable(["policy", "what it does", "gap closed"], rows));

  const partial = played.find(({ policy }) => policy === "half")?.rollouts[0];
  if (!partial) return;
  const { summary, findings = [] } = await environment.explain(partial.id, partial);
  const missed = findings.find(({ status }) => status === "missed");
  await say(`The second ${summary}:\n\n${indented(missed?.description ?? "")}`);
}
