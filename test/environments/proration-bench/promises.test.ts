/** What the prompt says about the reward, held against the grader. Each group is named by the prompt's own words. */
import { describe, expect, test } from "vitest";
import { unitsOf } from "../../../src/billing/bill.js";
import { formatDecimal } from "../../../src/core/money.js";
import { prorationBench } from "../../../src/environments/proration-bench/environment.js";
import { tasksOf } from "../../../src/environments/proration-bench/gates/gates.js";
import { gradeReply } from "../../../src/environments/proration-bench/grading/grade.js";
import { keyOf } from "../../../src/environments/proration-bench/grading/key.js";
import { DEGENERATE_PLAYERS } from "../../../src/environments/proration-bench/players/players.js";

const statements = tasksOf({ variants: ["policies"], levels: [7], num_tasks: 6 });
const reconciliations = tasksOf({ families: ["C"], num_tasks: 6 });
const tasks = [...statements, ...reconciliations, ...tasksOf({ families: ["A", "G"], num_tasks: 6 })];

const tagged = (answer: unknown) => `<answer>${JSON.stringify(answer)}</answer>`;
const billOf = (answer) => answer.corrected ?? answer;
const plus = (task, money: string, units: bigint) => formatDecimal(unitsOf(money) + units, task.facts.decimals);

function gradeEdited(task, edit: (answer) => void) {
  const answer = structuredClone(keyOf(task));
  edit(answer);
  return gradeReply(task, tagged(answer));
}

/** Every value of an answer that is neither a list nor an object. */
function leavesOf(value, path: string[] = []): { path: string[]; leaf: unknown }[] {
  if (typeof value !== "object" || value === null) return [{ path, leaf: value }];
  return Object.entries(value).flatMap(([name, inner]) => leavesOf(inner, [...path, name]));
}

const holderOf = (answer, path: string[]) => path.slice(0, -1).reduce((value, name) => value[name], answer);
const gradeWith = (task, path: string[], leaf: unknown) =>
  gradeEdited(task, (answer) => Reflect.set(holderOf(answer, path), path.at(-1), leaf));

function promise(words: string, tests: () => void, submitTool = false) {
  describe(words, () => {
    test("is in the prompt", async () => {
      const { task } = await prorationBench.start(reconciliations[0].id, { submitTool });
      expect(task.prompt[0].content).toContain(words);
    });
    tests();
  });
}

promise("one that contradicts itself earns none", () => {
  const contradiction = { reward: 0, parse_failed: false, reason: expect.stringMatching(/^inconsistent/) };
  const AMOUNTS = ["gross", "discount", "tax", "total", "net", "amount_due", "balance", "total_due"];

  test.each(AMOUNTS)("any one %s, moved by a unit either way", (name) => {
    const places = tasks.flatMap((task) =>
      leavesOf(keyOf(task))
        .filter(({ path }) => path.at(-1) === name)
        .map((place) => ({ task, ...place })),
    );
    expect(places.length).toBeGreaterThan(5);
    for (const { task, path, leaf } of places) {
      for (const units of [1n, -1n]) {
        const grade = gradeWith(task, path, plus(task, leaf as string, units));
        expect(grade, `${task.id} ${path}`).toMatchObject(contradiction);
      }
    }
  });

  test("an amount due that total_due follows, but the balances do not", () => {
    for (const task of statements) {
      const grade = gradeEdited(task, (answer) => {
        const bill = billOf(answer);
        bill.periods[1].amount_due = plus(task, bill.periods[1].amount_due, 1n);
        bill.total_due = plus(task, bill.total_due, 1n);
      });
      expect(grade).toMatchObject(contradiction);
    }
  });

  test("a first period that owes more than its net", () => {
    for (const task of statements) {
      const grade = gradeEdited(task, (answer) => {
        const bill = billOf(answer);
        bill.periods[0].amount_due = plus(task, bill.periods[0].amount_due, 10n ** 12n);
        bill.total_due = plus(task, bill.total_due, 10n ** 12n);
      });
      expect(grade).toMatchObject(contradiction);
    }
  });

  test.each([
    ["the other verdict", (answer) => ({ verdict: answer.verdict === "correct" ? "incorrect" : "correct" })],
    ["discrepancies", (answer) => ({ discrepancies: answer.verdict === "correct" ? ["net"] : [] })],
    ["violated rules", (answer) => ({ violated_rules: answer.verdict === "correct" ? ["R2"] : [] })],
  ])("a review whose verdict is at odds with %s", (_, change) => {
    for (const task of reconciliations) {
      expect(gradeEdited(task, (answer) => Object.assign(answer, change(answer)))).toMatchObject(contradiction);
    }
  });

  test("an adjustment to an output that it calls correct, or none to a net that it calls wrong", () => {
    const edits = reconciliations.flatMap((task) => {
      const { verdict, discrepancies, adjustment } = keyOf(task);
      if (verdict === "correct") return [{ task, adjustment: plus(task, adjustment, 1n) }];
      return discrepancies.includes("net") ? [{ task, adjustment: plus(task, adjustment, -unitsOf(adjustment)) }] : [];
    });
    expect(edits.length).toBeGreaterThan(2);
    for (const { task, adjustment } of edits) {
      expect(gradeEdited(task, (answer) => Object.assign(answer, { adjustment }))).toMatchObject(contradiction);
    }
  });

  test("but an adjustment that is only miscounted loses just the exact mark", () => {
    const task = reconciliations.find((each) => keyOf(each).discrepancies.includes("net"));
    const adjustment = plus(task, keyOf(task).adjustment, 7n);
    expect(gradeEdited(task, (answer) => Object.assign(answer, { adjustment })).reward).toBe(0.6);
  });

  test("but a statement that is carried through from a misread opening balance keeps its credit", () => {
    const task = statements.find(({ review, bill }) => !review && unitsOf(bill.periods[0].amount_due) > 0n);
    const grade = gradeEdited(task, (bill) => {
      bill.periods[0].amount_due = plus(task, bill.periods[0].amount_due, -1n);
      bill.total_due = plus(task, bill.total_due, -1n);
    });
    expect(grade).toMatchObject({ reward: 0.6, reason: "wrong: balances" });
  });

  test("and the floors are not lowered by it: the cheap policies' statements add up", () => {
    for (const task of statements) {
      expect(gradeReply(task, DEGENERATE_PLAYERS["always-wrong"](task)).reason).toMatch(/^wrong/);
    }
  });
});

promise("Only an exact answer earns full marks", () => {
  test("the key does, and no answer with one value changed or one item dropped", () => {
    for (const task of tasks) {
      expect(gradeReply(task, tagged(keyOf(task))).reward).toBe(1);
      for (const { path, leaf } of leavesOf(keyOf(task))) {
        const other =
          typeof leaf === "number" ? leaf + 1 : String(leaf).replace(/.$/, (end) => (end === "1" ? "2" : "1"));
        expect(gradeWith(task, path, other).reward, `${task.id} ${path}`).toBeLessThanOrEqual(0.6);
        if (!/^\d+$/.test(path.at(-1))) continue;
        const dropped = gradeEdited(task, (answer) => holderOf(answer, path).splice(Number(path.at(-1)), 1));
        expect(dropped.reward, `${task.id} without ${path}`).toBeLessThanOrEqual(0.6);
      }
    }
  });
});

promise("every key of the schema, once, and no others", () => {
  test("a key too few or too many, at any depth, is unreadable", () => {
    for (const task of [statements[0], reconciliations[0]]) {
      for (const { path } of leavesOf(keyOf(task)).filter(({ path }) => !/^\d+$/.test(path.at(-1)))) {
        expect(gradeWith(task, path, undefined).parse_failed, `${path}`).toBe(true);
        expect(gradeWith(task, path.with(-1, "note"), "").parse_failed, `${path}`).toBe(true);
      }
    }
  });
});

promise(
  "The order of keys is free, and so is the order within `reason_codes`, `discrepancies` and `violated_rules`",
  () => {
    test("all of them reversed", () => {
      const reversed = (name: string, value) => {
        if (["reason_codes", "discrepancies", "violated_rules"].includes(name)) return value.toReversed();
        const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
        return isObject ? Object.fromEntries(Object.entries(value).reverse()) : value;
      };
      for (const task of tasks) {
        expect(gradeReply(task, `<answer>${JSON.stringify(keyOf(task), reversed)}</answer>`).reward).toBe(1);
      }
    });
  },
);

promise("Only the last such block is graded", () => {
  test("whether it is the right one or the wrong one", () => {
    const [task, other] = reconciliations;
    const [right, wrong] = [tagged(keyOf(task)), tagged(keyOf(other))];
    expect(gradeReply(task, wrong + right).reward).toBe(1);
    expect(gradeReply(task, right + wrong)).toEqual(gradeReply(task, wrong));
  });
});

promise(
  "with or without <answer> tags. It grades once, and text outside that call is not graded",
  () => {
    const [task] = reconciliations;
    const start = () => prorationBench.start(task.id, { submitTool: true });

    test.each([JSON.stringify, tagged])("either form is taken", async (write) => {
      expect(await (await start()).call("submit", { answer: write(keyOf(task)) })).toMatchObject({ reward: 1 });
    });

    test("neither a second call nor the reply mends a wrong answer", async () => {
      const episode = await start();
      await episode.call("submit", { answer: "{}" });
      await episode.call("submit", { answer: tagged(keyOf(task)) });
      expect((await episode.finish(tagged(keyOf(task)))).grade.reward).toBe(0);
    });
  },
  true,
);
