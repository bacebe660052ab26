/** What docs/clients.md warns of: where firehorse, Inspect and the server's log disagree. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadEnvironment } from "../../dist/environments/registry.js";
import { rolloutsIn } from "../../test/serve/support.js";
import { scratchFolder } from "../../test/support/cli.js";
import { playPolicy, type Script, startEndpoint, taskFinder } from "../../test/support/scripted-endpoint.js";
import { serveForTest, withFlags, workplace } from "./workplace.js";

const environment = await loadEnvironment("proration-bench");
const selection = { num_tasks: 4 };
const [solved, unanswered, refused, lost] = [0, 1, 2, 3].map((index) => environment.select(selection).idAt(index));

/** Four tasks, to be played in turn: one solved, one not submitted, one the provider fails, one the server dies in. */
async function startMishaps() {
  const out = scratchFolder();
  const server = await serveForTest([environment.name, "--reward", "score", "-n", "4", "--out", out]);
  const [oracle, taskOf] = await Promise.all([
    playPolicy(environment, "oracle", selection),
    taskFinder(environment, selection),
  ]);
  const script: Script = async (request) => {
    const id = taskOf(request);
    if (id === unanswered) return "No idea.";
    if (id === refused) return { status: 400 };
    if (id === lost) await server.stop("SIGKILL");
    return oracle(request);
  };
  const endpoint = await startEndpoint(script);
  onTestFinished(endpoint.close);
  const logged = async () => Object.fromEntries((await rolloutsIn(out)).map(({ id, reward }) => [id, reward]));
  return { logged, ...(await workplace("openreward", { ENV: environment.name, MODEL_URL: endpoint.url }, server.url)) };
}

const IN_THE_LOG = { [solved]: 1, [unanswered]: 0, [refused]: 0 };

test("firehorse leaves a trial without a submission out of its mean, as it does a fault", async () => {
  const { run, folder, logged } = await startMishaps();
  await run(`. ors.sh; ${withFlags("firehorse.sh")} || true`, "--n-concurrent", "1");
  const result = JSON.parse(readFileSync(join(folder, "firehorse-logs/run_result.json"), "utf8"));
  expect(result).toMatchObject({ avg_reward: 1 });
  expect(await logged()).toEqual(IN_THE_LOG);
});

test("Inspect scores a sample without a submission as 0, and a fault as an error", async () => {
  const { run, logged } = await startMishaps();
  const play = `. ors.sh; ${withFlags("inspect.sh")} >&2; inspect log dump inspect-logs/*.eval`;
  const { samples } = JSON.parse(await run(play, "--max-samples", "1", "--no-fail-on-error"));
  const outcomes = samples.map(({ error, scores }) => (error ? "error" : scores.openreward_scorer.value));
  expect(outcomes).toEqual([1, 0, "error", "error"]);
  expect(await logged()).toEqual(IN_THE_LOG);
});
