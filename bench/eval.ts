/** The 500 test tasks against an instant endpoint: `ledgergym eval` beside verifiers and Inspect, as whole commands. */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatTable } from "../dist/cli/table.js";
import { packageFile } from "../dist/core/package.js";
import { loadEnvironment } from "../dist/environments/registry.js";
import { clientEnvironment, shell, startDeadEnd, startServe, writeRecipes } from "../integration/clients/processes.js";
import { playPolicy, startEndpoint } from "../test/support/scripted-endpoint.js";
import { cpuSeconds, installClients, median } from "./serving/load.js";
import { PRORATION } from "./serving/tasks.js";

const ROUNDS = 3;
const CONCURRENCY = 32;
const TARGET = 5;

/** Each `result` prints the number scored and their mean, and is not timed. */
const contenders = [
  {
    name: "ledgergym eval",
    set: "verifiers",
    command: `ledgergym eval $ENV --model $MODEL --base-url $MODEL_URL --api-key-var MODEL_KEY --concurrency ${CONCURRENCY} --out out`,
    result: "ledgergym report out --json",
    read: ({ scored, mean_reward }) => [scored, mean_reward],
  },
  {
    name: "verifiers",
    set: "verifiers",
    command: `vf-eval $ENV --model $MODEL --client.base-url $MODEL_URL --client.api-key-var MODEL_KEY --no-push -c ${CONCURRENCY} -o . --run.name out`,
    result: "ledgergym report out --json",
    read: ({ scored, mean_reward }) => [scored, mean_reward],
  },
  {
    name: "Inspect",
    set: "openreward",
    command: `inspect eval inspect_peer.py --model openai-api/local/$MODEL --max-connections ${CONCURRENCY} --display none --log-dir out`,
    result: "inspect log dump --header-only out/*.eval",
    read: ({ results }) => [results.completed_samples, results.scores[0].metrics.mean.value],
  },
] as const;

installClients("openreward", "verifiers");
const environment = await loadEnvironment(PRORATION);
const endpoint = await startEndpoint(await playPolicy(environment, "oracle"), { record: false });
const deadEnd = await startDeadEnd();
const folder = mkdtempSync(join(tmpdir(), "ledgergym-bench-"));

const variablesFor = (set, grader = "") => ({
  ...clientEnvironment(set, folder, deadEnd.url),
  ENV: PRORATION,
  MODEL_URL: endpoint.url,
  LOCAL_BASE_URL: endpoint.url,
  LOCAL_API_KEY: "none",
  TASKS_FILE: join(folder, "tasks.jsonl"),
  GRADER_URL: grader,
  TIMEFORMAT: "%R %U %S",
});

/** verifiers starts its grader as a child, so its time is counted. Inspect's is added here, without its start. */
async function measure({ name, set, command, result, read }: (typeof contenders)[number]) {
  const grader = await startServe([PRORATION]);
  try {
    const variables = variablesFor(set, grader.url);
    const graderBefore = cpuSeconds(grader.pid);
    await shell(`rm -rf out; { time ${command} > log 2>&1; } 2> time || { tail log >&2; exit 1; }`, folder, variables);
    const [wall, user, system] = readFileSync(join(folder, "time"), "utf8").split(" ").map(Number);
    const cpu = user + system + cpuSeconds(grader.pid) - graderBefore;
    const [scored, mean] = read(JSON.parse(await shell(result, folder, variables)));
    if (scored !== environment.select().size || mean !== 1) throw new Error(`${name} scored ${scored} at ${mean}`);
    return { wall, cpu };
  } finally {
    await grader.stop();
  }
}

try {
  writeRecipes(folder);
  const prepare = 'ledgergym tasks $ENV > "$TASKS_FILE"; cp "$1" .';
  await shell(prepare, folder, variablesFor("verifiers"), [packageFile("bench/serving/inspect_peer.py")]);
  const samples: { wall: number; cpu: number }[][] = contenders.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [place, contender] of contenders.entries()) samples[place].push(await measure(contender));
  }
  const seconds = samples.map((runs) => [median(runs.map(({ wall }) => wall)), median(runs.map(({ cpu }) => cpu))]);
  const [ours, ...peers] = seconds;
  const ratios = ours.map((own, column) => Math.min(...peers.map((peer) => peer[column])) / own);
  const rows = [
    ...seconds.map((times, place) => [contenders[place].name, ...times.map((time) => time.toFixed(2))]),
    [`the faster peer over ours (target ${TARGET})`, ...ratios.map((ratio) => ratio.toFixed(1))],
  ];
  console.log(formatTable(["", "wall seconds", "CPU seconds"], rows));
} finally {
  deadEnd.close();
  await endpoint.close();
  rmSync(folder, { recursive: true, force: true });
}
