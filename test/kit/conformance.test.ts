import { expect, test } from "vitest";
import { conformanceGates, z } from "../../src/kit/index.js";
import { sums } from "./toys.js";

async function failed(gates) {
  const names = [];
  for await (const { name, passed } of gates) if (!passed) names.push(name.replace("contract: ", ""));
  return names;
}

let draws = 0;

test.each([
  { why: "nothing is wrong", changes: {}, gates: [] },
  { why: "the key is wrong", changes: { key: () => ({ sum: 0 }) }, gates: ["oracle scores 1"] },
  {
    why: "an empty answer is paid",
    changes: { answer: z.object({ sum: z.int().optional() }), score: () => 1 },
    gates: ["idle and nonsense score 0", "another task's answer is not enough"],
  },
  {
    why: "a draw has a memory",
    changes: { draw: () => ({ a: draws++, b: 1 }) },
    gates: ["a task depends only on its id"],
  },
  {
    why: "an axis has no label",
    changes: { axes: { colour: { title: "Colour" } } },
    gates: ["tasks are plain data"],
  },
  {
    why: "every task is the same",
    changes: { draw: () => ({ a: 1, b: 1 }) },
    gates: ["another task's answer is not enough"],
  },
  {
    why: "the author's own gate fails",
    changes: { gates: () => [{ name: "mine", passed: false, detail: "" }] },
    gates: ["mine"],
  },
])("check fails $gates where $why", async ({ changes, gates }) => {
  expect(await failed(sums(changes).check())).toEqual(gates);
});

test("an environment that takes any id, or a bad call, does not conform", async () => {
  const sound = sums();
  const anyId = { ...sound, task: (id) => sound.task(id).catch(() => sound.task("sums.v1.test.0.0")) };
  expect(await failed(conformanceGates(anyId))).toEqual(["ids"]);
  const start = async (id, options) => ({ ...(await sound.start(id, options)), call: async () => ({ score: 0 }) });
  expect(await failed(conformanceGates({ ...sound, start }))).toEqual(["bad calls change nothing"]);
});
