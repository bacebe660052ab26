/** The Python package beyond its scores: selection, metrics, faults and the reward function. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadEnvironment } from "../../dist/environments/registry.js";
import { packageFile } from "../../src/core/package.js";
import { rolloutsIn } from "../../test/serve/support.js";
import { jsonLines, scratchFolder } from "../../test/support/cli.js";
import { playPolicy, type Script, startEndpoint, taskFinder } from "../../test/support/scripted-endpoint.js";
import { openAiCompletion } from "../../test/support/wire.js";
import { serveForTest, withFlags, workplace } from "./workplace.js";

async function evaluate(env: string, script: Script, flags: string[], variables = {}) {
  const endpoint = await startEndpoint(script);
  onTestFinished(endpoint.close);
  const { run, folder } = await workplace("verifiers", { ENV: env, MODEL_URL: endpoint.url, ...variables });
  await run(withFlags("verifiers.sh"), ...flags);
  const episodes = jsonLines(readFileSync(join(folder, "outputs/first/traces.jsonl"), "utf8"));
  return { run, requests: endpoint.requests, traces: episodes.flatMap(({ traces }) => traces) };
}

const VAT = packageFile("examples/vat.mjs");
const bash = (command: string) => ({ toolCalls: [{ name: "bash", input: { command } }] });

test("the selection fields choose the command's tasks, and the model gets no tools", async () => {
  const environment = await loadEnvironment("proration-bench");
  const selection = { split: "train", num_tasks: 3, seed: 5, families: ["A", "D"], levels: [2, 3] };
  const fields = Object.entries({ ...selection, families: "A,D", levels: "2-3" });
  const flags = fields.flatMap(([name, value]) => [`--env.taskset.${name}`, String(value)]);
  const { traces, requests } = await evaluate(
    environment.name,
    await playPolicy(environment, "oracle", selection),
    flags,
  );

  const tasks = environment.select(selection);
  expect(traces.map(({ task }) => task.data.id).sort()).toEqual([0, 1, 2].map((index) => tasks.idAt(index)).sort());
  expect(requests.flatMap(({ tools }) => tools)).toEqual([]);
  const { id } = traces[0].task.data;
  expect(traces[0].metrics).toMatchObject((await environment.grade(id, await environment.solve(id))).metrics);
  expect(traces[0].metrics).toMatchObject({ exact: 1, parse_failed: 0, check_net: 1 });
});

test.each(["proration-bench", "tax1040"])("%s: a server that dies makes an error, not a 0", async (env) => {
  const key = { LEDGERGYM_API_KEY: "a-key-for-this-test" };
  const server = await serveForTest([env], key);
  const script = () => server.stop("SIGKILL").then(() => (env === "tax1040" ? bash("true") : "No idea."));
  const { traces, run } = await evaluate(env, script, ["-n", "1", "--env.taskset.task.url", server.url], key);
  expect(traces).toMatchObject([{ ok: false, errors: [{ message: expect.stringContaining("ConnectError") }] }]);
  expect(Object.values(traces[0].rewards).filter(Boolean)).toEqual([]);
  expect(JSON.stringify(traces)).not.toContain(key.LEDGERGYM_API_KEY);
  const report = await run(`${withFlags("verifiers-report.sh")} || true`, "--json");
  expect(JSON.parse(report)).toMatchObject({ scored: 0, unscored: 1 });
});

test("a reply that the provider stopped or left empty is an error, while the model's own silence is a 0", async () => {
  const replies = [
    { reason: "content_filter", text: "The net is" },
    { reason: "abort", text: "The net is" },
    { reason: "stop", text: "", outputTokens: 0 },
    { reason: "stop", text: "", outputTokens: 1 },
  ];
  const taskOf = await taskFinder(await loadEnvironment("proration-bench"), { num_tasks: replies.length });
  const script: Script = (request) => {
    const { reason, ...reply } = replies[Number(taskOf(request).split(".").at(-1))];
    const body = openAiCompletion(request, reply);
    return { status: 200, body: { ...body, choices: [{ ...body.choices[0], finish_reason: reason }] } };
  };
  const { traces } = await evaluate("proration-bench", script, ["--env.taskset.num_tasks", String(replies.length)]);
  traces.sort((first, second) => first.task.data.id.localeCompare(second.task.data.id));
  expect(traces.map(({ ok, rewards }) => ok && rewards.billing.score)).toEqual([false, false, false, 0]);
});

/** Forwards everything, but hangs up instead of passing on the first call's result. */
async function startLossyProxy(target: string) {
  const calls = { count: 0 };
  const proxy = createServer((request, response) => {
    const isLost = request.url.endsWith("/call") && calls.count++ === 0;
    const onward = forward(target + request.url, { method: request.method, headers: request.headers }, (reply) => {
      if (isLost) reply.resume().on("end", () => response.destroy());
      else reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    });
    request.pipe(onward);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return { calls, url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` };
}

test("a call whose reply is lost is sent again and runs once, while the model's own repeat runs anew", async () => {
  const proxy = await startLossyProxy((await serveForTest(["tax1040"])).url);
  const script = ({ turn }) => (turn < 2 ? bash("echo >> count; echo runs=$(wc -l < count)") : "Done.");
  const { requests } = await evaluate("tax1040", script, [], { LEDGERGYM_URL: proxy.url });
  const results = requests.at(-1).messages.filter(({ role }) => role === "tool");
  expect(results.map(({ text }) => text.trim())).toEqual(["runs=1", "runs=2"]);
  expect(proxy.calls.count).toBe(3);
});

test("a turn limit is graded, a malformed call is answered, and a provider's fault is unscored on the server", async () => {
  const out = scratchFolder();
  const malformed = { toolCalls: [{ name: "bash", input: '{"command": NaN}' }] };
  const script = ({ index }) => (index < 2 ? malformed : { status: 401 });
  const flags = ["-r", "2", "-c", "1", "--env.agent.max_turns", "2"];
  const { url } = await serveForTest(["tax1040", "--out", out]);
  const { traces, requests } = await evaluate("tax1040", script, flags, { LEDGERGYM_URL: url });
  expect(requests[1].messages.at(-1).text).toContain("valid JSON");
  expect(traces).toMatchObject([
    { ok: true, stop_condition: "max_turns", rewards: { atoms: { score: 0 } } },
    { ok: false },
  ]);
  expect(await rolloutsIn(out)).toMatchObject([{ reward: 0 }, { reward: null }]);
});

test("task.sealed pays the sealed share, and task.max_engine_runs reaches the server", async () => {
  const script = await playPolicy(await loadEnvironment("tax1040"), "copy-boxes");
  const flags = ["--env.taskset.task.sealed", "--env.taskset.task.max_engine_runs", "7"];
  const { traces, requests } = await evaluate("tax1040", script, flags);
  const [{ rewards, metrics }] = traces;
  expect(requests.at(-1).messages.at(-1).text).toContain("1 of 7");
  expect(rewards).toEqual({ sealed_atoms: { score: metrics.sealed_score, weight: 1 } });
  expect(metrics.sealed_gap).not.toBe(0);
});

test.each([
  { taskset: "proration-bench", env: "proration-bench", policy: "bug:day-short", flags: [] },
  { taskset: "ledgergym-env", env: "tax1040", policy: "copy-boxes", flags: ["--env.taskset.task.env", "tax1040"] },
  { taskset: "ledgergym-env", env: VAT, policy: "oracle", flags: ["--env.taskset.task.env", VAT] },
])("$taskset pays dense for $policy", async ({ taskset, env, policy, flags }) => {
  const script = await playPolicy(await loadEnvironment(env), policy, { num_tasks: 1 });
  const paying = ["--env.taskset.task.signal", "dense", "--env.taskset.selectors", '{"num_tasks": 1}'];
  const [{ rewards, info }] = (await evaluate(taskset, script, [...flags, ...paying])).traces;
  expect(info.ledgergym.grade.reward + info.ledgergym.grade.dense).toBeGreaterThan(0);
  expect(rewards).toEqual({ dense: { score: info.ledgergym.grade.dense, weight: 1 } });
});

test("tax1040 refuses a harness that lacks its tools, before the model is asked", async () => {
  const { traces, requests } = await evaluate("tax1040", () => "Done.", ["--env.agent.harness.id", "null"]);
  expect(traces).toMatchObject([
    { ok: false, errors: [{ message: expect.stringContaining("lacks the tax1040 tools") }] },
  ]);
  expect(requests).toEqual([]);
});

test("the reward function scores as TRL calls it, and raises where it has no verdict", async () => {
  const { run } = await workplace("verifiers", {});
  expect(await run("ledgergym solve proration-bench -n 1 > solved.jsonl; python reward.py")).toBe("[1.0, 0.0]\nTrue\n");
  const unknown = 'from ledgergym import billing_reward; billing_reward(completions=["x"], id=["no-such-task"])';
  await expect(run('python -c "$1"', unknown)).rejects.toThrow("LedgergymError: row 0 has no score");
});
