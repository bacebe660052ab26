/** What the prompt and SPEC.md say about the reward, held against a real episode. */
import { expect, onTestFinished, test } from "vitest";
import { tax1040 } from "../../../src/environments/tax1040/environment.js";
import { smallTask } from "./corpus-support.js";

const id = smallTask([], 1);
const { heldOut, files } = await tax1040.drawn(id);
const ATOMS = heldOut.flatMap(({ key }) => Object.keys(key)).length;
const PACKETS = heldOut.length;
const KEYS = JSON.stringify(Object.fromEntries(heldOut.map(({ id, key }) => [id, key])));

/** An engine that knows the held-out keys by id, as `lines`, and then runs `edit`. */
const engine = (edit = "pass") => `def solve(packet_id, packet_dir):
    lines = ${KEYS}.get(packet_id, {})
    ${edit}
    return lines
`;
const without = (line: string) => engine(`lines.pop("${line}", None)`);

/** Starts an episode whose prompt or SPEC.md must hold each of the promises. */
async function promised(promises: string[], maxEngineRuns?: number) {
  const episode = await tax1040.start(id, { maxEngineRuns });
  onTestFinished(() => episode.close());
  for (const words of promises) expect(`${episode.task.prompt[1].content}${files.get("SPEC.md")}`).toContain(words);
  async function run(content: string, input = {}) {
    await episode.call("write", { file_path: "/workspace/tax_engine.py", content });
    return episode.call("run_engine", input);
  }
  return { episode, run };
}

test("the total is the last full run's, whatever came before or was written after", async () => {
  const { episode, run } = await promised([
    "Only run_engine earns reward: +1 for each atom that became right, -1 for each that stopped being right",
    "Your total is the number of atoms right in your last full run",
    "progress shows the count without grading",
  ]);
  expect((await run(without("1040.11"))).reward).toBe(ATOMS - PACKETS);
  expect((await run(engine('lines["1040.15"] += 1; lines["1040.12"] = None; lines["1040.11"] += 1'))).reward).toBe(
    -2 * PACKETS,
  );
  expect((await episode.call("write", { file_path: "/workspace/tax_engine.py", content: engine() })).reward).toBeNull();
  const right = ATOMS - 3 * PACKETS;
  expect(await episode.call("progress", {})).toMatchObject({ reward: null, metadata: { correct: right } });
  expect((await episode.finish()).grade).toMatchObject({ reward: right / ATOMS, metrics: { engine_runs: 2 } });
});

test("a trial moves no reward, and counts against the calls", async () => {
  const { episode, run } = await promised(
    ["is a trial. It shows a scoreboard and moves no reward", "1 calls of run_engine, trials included"],
    1,
  );
  const trial = await run(engine(), { packets: heldOut.slice(1).map(({ id }) => id) });
  expect(trial).toMatchObject({ reward: 0, finished: false, output: expect.stringContaining("100.0%") });
  expect(await run(engine())).toMatchObject({ isError: true, reward: null });
  expect((await episode.finish()).grade.reward).toBe(0);
});

test("whole dollars decide, other lines cost nothing, and a perfect run finishes", async () => {
  const { episode, run } = await promised([
    "It is right when your value and the key round to the same whole dollar",
    "half away from zero",
    "Others cost nothing",
    "A graded line that is missing, or is not a finite number, is wrong",
    "The task is finished when one run gets every atom right",
    "Your last engine is also scored on packets that give no feedback",
  ]);
  const wrong = await run(engine('lines["1040.11"] += 0.5; lines["1040.15"] = float("nan"); del lines["1040.12"]'));
  expect(wrong).toMatchObject({ reward: ATOMS - 3 * PACKETS, finished: false });
  const ungraded = '"schA.17": float("nan"), "note": object(), 7: 7';
  const right = await run(engine(`lines = {${ungraded}, **{line: key + 0.49 for line, key in lines.items()}}`));
  expect(right).toMatchObject({ reward: 3 * PACKETS, finished: true });
  expect(right.output).not.toMatch(/sealed/i);
  expect((await episode.finish()).grade).toMatchObject({ reward: 1, metrics: { sealed_score: 0 } });
});

test("a run gives back no value and no output", async () => {
  const { run } = await promised(["You get back counts and error locations, never values or the engine's output"]);
  const telling = `print("printed 918273"); lines["1040.11"] = 918273
    if packet_id == "${heldOut[0].id}": raise ValueError("raised 918273")`;
  const step = await run(engine(telling));
  expect(step.output).toContain("ValueError at tax_engine.py:4");
  expect(JSON.stringify(step)).not.toMatch(new RegExp(`918,?273|${heldOut[1].key["1040.11"]}`));
});
