import { expect, test, vi } from "vitest";
import { graderSlots, Queue } from "../../../src/kit/workbench/grading/queue.js";
import { play, processesRunning, SOON, uniqueSleep } from "./play.js";
import { pythonEngine } from "./toy.js";

test("jobs take turns in order, can leave the line, and are refused past its bound", async () => {
  const queue = new Queue(1, 3);
  const ran: string[] = [];
  const job = (name: string, signal?: AbortSignal) => queue.run(async () => void ran.push(name), signal);
  const leaving = new AbortController();
  const jobs = [
    queue.run(() => Promise.reject(new Error("failed"))),
    job("a"),
    job("b", leaving.signal),
    job("c"),
    job("d"),
  ];
  leaving.abort(new Error("left"));
  const results = await Promise.allSettled(jobs);
  expect(results.map((result) => result.reason?.message)).toEqual([
    "failed",
    undefined,
    "left",
    undefined,
    "3 runs are waiting already",
  ]);
  await job("e");
  expect(ran).toEqual(["a", "c", "e"]);
});

test("a bad number of graders is refused by name", () => {
  expect(() => graderSlots("0")).toThrow("LEDGERGYM_GRADERS");
});

test("time in the queue is off the clock", async () => {
  vi.stubEnv("LEDGERGYM_GRADERS", "1");
  const [slow, quick, sleep] = [await play(), await play(), uniqueSleep()];
  const blocking = slow.submit(pythonEngine("", `os.system("${sleep}")`), { per_order_timeout_s: 60 });
  await expect.poll(() => processesRunning(sleep), SOON).toHaveLength(1);
  const waiting = quick.submit(pythonEngine(), { batch_timeout_s: 1 });
  expect(await Promise.race([waiting, new Promise((resolve) => setTimeout(resolve, 2000, "queued"))])).toBe("queued");
  process.kill(processesRunning(sleep)[0], "SIGKILL");
  expect(await Promise.all([blocking, waiting])).toMatchObject([{ finished: true }, { finished: true }]);
});
