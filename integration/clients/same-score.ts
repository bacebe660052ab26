/** Every client must report what `ledgergym eval` reports for the same scripted model. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, expect, test } from "vitest";
import { loadEnvironment } from "../../dist/environments/registry.js";
import { rolloutsIn } from "../../test/serve/support.js";
import { jsonLines, scratchFolder } from "../../test/support/cli.js";
import { playPolicy, startEndpoint } from "../../test/support/scripted-endpoint.js";
import { playOverMcp } from "./mcp-agent.js";
import { serveForTest, withFlags, workplace } from "./workplace.js";

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));

const COMMAND_FLAGS = { num_tasks: "-n", variants: "--variant", chapters: "--chapters", levels: "--levels" };

interface Scenario {
  env: string;
  policy: string;
  size: number;
  variants?: string[];
  chapters?: number[];
  levels?: number[];
}

export function testEveryClient({ env, policy, size, ...shape }: Scenario) {
  const selection = { num_tasks: size, ...shape };
  const flagsNamed = (flagOf: (field: string) => string) =>
    Object.entries(selection).flatMap(([field, value]) => [flagOf(field), String(value)]);
  const selecting = flagsNamed((field) => COMMAND_FLAGS[field]);
  let ids: string[];
  let endpoint: Awaited<ReturnType<typeof startEndpoint>>;
  let expected: number;
  const variables = () => ({ ENV: env, MODEL_URL: endpoint.url });

  beforeAll(async () => {
    const environment = await loadEnvironment(env);
    const tasks = environment.select(selection);
    ids = Array.from({ length: size }, (_, index) => tasks.idAt(index)).sort();
    endpoint = await startEndpoint(await playPolicy(environment, policy, selection));
  });
  afterAll(() => endpoint.close());

  /** A server as the docs start it, and a check of its own log. */
  async function served(reward: string) {
    const out = scratchFolder();
    const server = await serveForTest(["--reward", reward, "--out", out, ...selecting]);
    const expectLogged = async () => {
      await server.stop();
      await expectRun(join(out, env));
    };
    return { url: server.url, out, expectLogged, ...(await workplace("openreward", variables(), server.url)) };
  }

  async function expectRun(folder: string) {
    const rollouts = await rolloutsIn(folder);
    expect(rollouts.map(({ id, reward }) => reward !== null && id).sort()).toEqual(ids);
    expect(mean(rollouts.map(({ reward }) => reward))).toBeCloseTo(expected, 9);
  }

  test("ledgergym eval sets the score to match", async () => {
    const { run } = await workplace("openreward", variables());
    const command =
      'ledgergym eval "$ENV" --model "$MODEL" --base-url "$MODEL_URL" --api-key-var MODEL_KEY --json "$@"';
    const summary = JSON.parse(await run(command, ...selecting));
    expected = summary.mean_reward;
    expect(summary).toMatchObject({ scored: size, unscored: 0 });
    // A wrong policy earns something, so that a client which reports 0 for everything cannot pass.
    if (policy === "oracle") expect(expected).toBe(1);
    else expect(expected).toSatisfy((score) => score > 0 && score < 1);
  });

  test("firehorse", async () => {
    const { run, folder, expectLogged } = await served("score");
    await run(". ors.sh; . firehorse.sh");
    const result = readJson(folder, "firehorse-logs/run_result.json");
    expect(result).toMatchObject({ n_completed: size, n_failed: 0 });
    // It rounds to four places.
    expect(Math.abs(result.avg_reward - expected)).toBeLessThan(1e-4);
    await expectLogged();
  });

  test("Inspect", async () => {
    const { run, expectLogged } = await served("score");
    const dump = "inspect log dump --header-only inspect-logs/*.eval";
    const { results } = JSON.parse(await run(`. ors.sh; . inspect.sh >&2; ${dump}`));
    expect(results.completed_samples).toBe(size);
    expect(results.scores[0].metrics.mean.value).toBeCloseTo(expected, 9);
    await expectLogged();
  });

  test("the openreward client", async () => {
    const { run, out, expectLogged } = await served("delta");
    const episodes = jsonLines(await run(". ors.sh; python play.py"));
    await expectLogged();
    const [{ grade }] = await rolloutsIn(join(out, env));
    const fullMarks = (grade.metrics.atoms_total ?? 1) - (grade.metrics.atoms_baseline ?? 0);
    expect(mean(episodes.map(({ total }) => total / fullMarks))).toBeCloseTo(expected, 9);
    expect(mean(episodes.map(({ score }) => score))).toBeCloseTo(expected, 9);
  });

  test("verifiers, and ledgergym report on its traces", async () => {
    const { run, folder } = await workplace("verifiers", variables());
    await run(withFlags("verifiers.sh"), ...flagsNamed((field) => `--env.taskset.${field}`));
    const traces = jsonLines(readFileSync(join(folder, "outputs/first/traces.jsonl"), "utf8")).flatMap(
      ({ traces }) => traces,
    );
    expect(traces.map(({ ok, errors }) => ok || errors)).toEqual(Array(size).fill(true));
    expect(traces.map(({ task }) => task.data.id).sort()).toEqual(ids);
    const name = { tax1040: "atoms", "proration-bench": "billing" }[env] ?? "reward";
    expect(mean(traces.map(({ rewards }) => rewards[name].score))).toBeCloseTo(expected, 9);
    const report = JSON.parse(await run(withFlags("verifiers-report.sh"), "--json"));
    expect(report).toMatchObject({ env, scored: size, unscored: 0, mean_reward: expect.closeTo(expected, 9) });
  });

  test("MCP over stdio", async () => {
    const { folder, env: inherited } = await workplace("openreward", {});
    const { command, args } = readJson(folder, "mcp.json").mcpServers.ledgergym;
    const scores = [];
    for (let index = 0; index < size; index++) {
      const chosen = [...args.map((arg) => (arg === "tax1040" ? env : arg)), ...selecting, "--index", String(index)];
      const transport = new StdioClientTransport({
        command,
        args: chosen,
        cwd: folder,
        env: inherited,
        stderr: "ignore",
      });
      scores.push(await playOverMcp(transport, endpoint.url));
    }
    expect(mean(scores)).toBeCloseTo(expected, 9);
    await expectRun(join(folder, "runs/agent"));
  });

  test("MCP over HTTP", async () => {
    const { url, expectLogged } = await served("delta");
    const play = (_, index) =>
      playOverMcp(new StreamableHTTPClientTransport(new URL(`${url}/${env}/mcp?index=${index}`)), endpoint.url);
    expect(mean(await Promise.all(Array.from({ length: size }, play)))).toBeCloseTo(expected, 9);
    await expectLogged();
  });
}
