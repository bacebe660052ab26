import { afterEach, describe, expect, test, vi } from "vitest";
import { invoicesOf } from "../../../src/billing/bill.js";
import { BUGS } from "../../../src/billing/bugs/catalogue.js";
import { prorationBench } from "../../../src/environments/proration-bench/environment.js";
import { tasksOf } from "../../../src/environments/proration-bench/gates/gates.js";
import { promptOf } from "../../../src/environments/proration-bench/prompt/prompt.js";
import { userMessage } from "../../../src/environments/proration-bench/prompt/user.js";
import { generate, RENDERINGS } from "../../../src/environments/proration-bench/tasks/generate.js";
import { bites } from "../../../src/environments/proration-bench/tasks/planting.js";
import { jsonLines, runCli } from "../../support/cli.js";

afterEach(() => vi.unstubAllEnvs());

const ids = (selection) => {
  const set = prorationBench.select(selection);
  return Array.from({ length: set.size }, (_, index) => set.idAt(index));
};

describe("selection", () => {
  test("has the stated sizes, and the seed counts only for train", () => {
    const sizes = [undefined, "validation", "train"].map((split) => prorationBench.select({ split }).size);
    expect(sizes).toEqual([500, 1000, 2000]);
    expect(ids({ split: "train", seed: 7, num_tasks: 1 })).toEqual(["proration-bench.v1.train.7.0"]);
    expect(ids({ seed: 7, num_tasks: 1 })).toEqual(["proration-bench.v1.test.0.0"]);
  });

  test("filters keep the split's own ids, and the canonical selection gives them again", () => {
    const { selection } = prorationBench.select({ families: ["g", "F"], levels: [5, 4] });
    const chosen = tasksOf({}).filter(({ family, level }) => "FG".includes(family) && [4, 5].includes(level));
    expect(ids(selection)).toEqual(chosen.map(({ id }) => id));
  });

  test.each([
    [{ families: ["A"], levels: [6] }, "family A has no tasks at level 6, only at 1, 2, 3"],
    [{ families: ["A"], levels: [1, 6] }, "level 6 has no tasks in family A"],
    [{ families: ["Z"] }, 'there is no family "Z"'],
    [{ levels: [7] }, "level 7 needs --variant policies"],
    [{ variants: ["messy"] }, 'no variant "messy"'],
    [{ chapters: [1] }, "has no chapters"],
    [{ split: "constructor" }, "has no split"],
    [{ num_tasks: 0 }, "num_tasks must be a whole number"],
  ])("%j is refused by name", (selection, message) => {
    expect(() => prorationBench.select(selection)).toThrow(message);
  });
});

test.each([
  ["proration-bench.v1.test.0.500", "the test split has 500 tasks"],
  ["proration-bench.v2.test.0.1", "is of version v2"],
  ["proration-bench.v1.test.1.1", "is not a proration-bench task id"],
  ["proration-bench.v1.train.00.1", "is not a proration-bench task id"],
  ["tax1040.v1.test", "is not a proration-bench task id"],
])("the id %s is refused", async (id, message) => {
  await expect(prorationBench.task(id)).rejects.toThrow(message);
});

test("the hidden split needs its secret, and refuses another", () => {
  vi.stubEnv("PRORATION_HIDDEN_SEED", "");
  expect(() => ids({ split: "hidden" })).toThrow("set PRORATION_HIDDEN_SEED");
  vi.stubEnv("PRORATION_HIDDEN_SEED", "one secret");
  const [id] = ids({ split: "hidden", num_tasks: 1 });
  const { scenario } = generate(id);
  vi.stubEnv("PRORATION_HIDDEN_SEED", "another secret");
  expect(() => generate(id)).toThrow("made with another secret");
  expect(tasksOf({ split: "hidden", num_tasks: 1 })[0].scenario).not.toEqual(scenario);
});

test("tasks are the same in another time zone and locale", async () => {
  const env = { TZ: "Pacific/Chatham", LC_ALL: "tr_TR.UTF-8" };
  const { stdout } = await runCli(["tasks", "proration-bench", "-n", "30"], { env });
  const here = await Promise.all(ids({ num_tasks: 30 }).map((id) => prorationBench.task(id)));
  expect(jsonLines(stdout).map(({ prompt }) => prompt)).toEqual(here.map(({ prompt }) => prompt));
});

test("levels hold what they promise", () => {
  const tasks = tasksOf({ split: "validation", variants: ["policies"], num_tasks: 375 });
  const at = (level: number) => tasks.filter((task) => task.level === level);
  for (const { bill, scenario } of at(1)) {
    expect(invoicesOf(bill)[0].changes.map(({ kind }) => kind)).toEqual(["upgrade"]);
    expect(scenario.tax_percent).not.toBe("0");
  }
  expect(new Set(at(2).map(({ scenario }) => scenario.changes[0].at.endsWith("Z")))).toEqual(new Set([true, false]));
  expect(new Set(at(4).map(({ scenario }) => scenario.changes.length))).toEqual(new Set([3, 4, 5, 6]));
  expect(new Set(at(6).map(({ review }) => review.bugs.length))).toEqual(new Set([2]));
  expect(at(7).every(({ scenario: { changes } }) => changes.length >= 8 && changes.length <= 20)).toBe(true);
  expect(new Set(at(8).map(({ review }) => review.bugs.length))).toEqual(new Set([0, 1, 2, 3]));
});

function* withOneFactAltered(value: unknown): Generator<unknown> {
  if (typeof value === "boolean") yield !value;
  else if (typeof value === "number") yield value + 1;
  else if (typeof value === "string") yield alteredText(value);
  else if (value) {
    for (const [key, member] of Object.entries(value)) {
      for (const altered of withOneFactAltered(member)) yield Object.assign(structuredClone(value), { [key]: altered });
    }
  }
}

function alteredText(text: string) {
  const others = { credit: "defer", defer: "credit", month: "year", quarter: "year", year: "month" };
  return others[text] ?? (/^\d/.test(text) ? `9${text.slice(1)}1`.slice(0, Math.max(text.length, 9)) : `${text}x`);
}

test.each(RENDERINGS)("the %s rendering shows every fact", (rendering) => {
  const variants = ["policies"];
  for (const task of [
    ...tasksOf({ variants, levels: [5], num_tasks: 10 }),
    ...tasksOf({ variants, levels: [7], num_tasks: 2 }),
  ]) {
    const { policy: _, ...facts } = task.scenario;
    const text = (scenario) => userMessage({ ...task, rendering, scenario });
    const original = text(facts);
    for (const altered of withOneFactAltered(facts)) expect(text(altered)).not.toBe(original);
  }
});

test("under every policy, a review lists each bug that can alter its output", () => {
  const omitted = new Set();
  for (const task of tasksOf({ split: "validation", variants: ["policies"], families: ["E", "G"], num_tasks: 150 })) {
    const [system] = promptOf(task, false);
    for (const bug of BUGS.filter(({ effect }) => !system.content.includes(effect))) {
      omitted.add(bug.name);
      expect(bites(bug, task.facts, task.bill), `${bug.name} in ${task.id}`).toBe(false);
    }
  }
  expect(omitted).toEqual(new Set(["day-short", "30-day-month", "365-day-year", "truncates", "tax-ties-away"]));
});
