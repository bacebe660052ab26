import { afterEach, expect, test, vi } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { sums } from "./toys.js";

const environment = sums();
afterEach(() => vi.unstubAllEnvs());

function idsOf(selection: object) {
  const tasks = environment.select(selection);
  return Array.from({ length: tasks.size }, (_, index) => tasks.idAt(index));
}

test("a filter keeps some of a split's own tasks, also where the split ends within a cycle", async () => {
  expect(idsOf({})).toHaveLength(10);
  expect(idsOf({ levels: [1] })).toEqual([0, 3, 6, 9].map((index) => `sums.v1.test.0.${index}`));
  expect(idsOf({ levels: [3, 2] })).toHaveLength(6);
  expect((await environment.task("sums.v1.test.0.4")).labels).toEqual({ split: "test", level: 2, base: 10 });
});

test("variants and settings stand in the id, in one spelling, and show the same draw", async () => {
  const { selection, idAt } = environment.select({ split: "train", seed: 7, variants: ["LOUD", "terse"], base: 16 });
  expect(selection).toEqual({ split: "train", num_tasks: 2000, seed: 7, base: 16, variants: ["terse", "loud"] });
  expect(idAt(1)).toBe("sums.v1.terse_loud.base-16.train.7.1");
  expect(await environment.solve(idAt(1))).toBe(await environment.solve("sums.v1.train.7.1"));
  expect(await environment.solve(idAt(1))).not.toBe(await environment.solve("sums.v1.train.8.1"));
});

test.each([
  "sums.v1.loud_terse.test.0.0",
  "sums.v1.base-10.test.0.0",
  "sums.v1.test.0.00",
  "sums.v1.test.1.0",
  "sums.v1.test.0.10",
  "sums.v2.test.0.0",
  "other.v1.test.0.0",
  "sums.v1.constructor.0.0",
])("%s names no task", async (id) => {
  await expect(environment.task(id)).rejects.toThrow(InputError);
});

test.each([
  [{ levels: [4] }, "has no level 4: choose from 1, 2, 3"],
  [{ chapters: [1] }, "has no chapters: select by levels or base"],
  [{ variants: ["quiet"] }, 'has no variant "quiet"'],
  [{ split: "dev" }, 'has no split "dev"'],
  [{ split: "hidden" }, "set SUMS_HIDDEN_SEED"],
])("selecting %j is refused", (selection, message) => {
  expect(() => environment.select(selection)).toThrow(message);
});

test("a hidden task depends on the secret, and another secret cannot grade it", async () => {
  vi.stubEnv("SUMS_HIDDEN_SEED", "one long secret");
  const [id] = idsOf({ split: "hidden", num_tasks: 1 });
  const solution = await environment.solve(id);
  vi.stubEnv("SUMS_HIDDEN_SEED", "another long secret");
  expect(await environment.solve(idsOf({ split: "hidden", num_tasks: 1 })[0])).not.toBe(solution);
  await expect(sums().grade(id, solution)).rejects.toThrow("another secret");
});
