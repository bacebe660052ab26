import { expect, test } from "vitest";
import { Random } from "../../../src/core/random.js";
import { type Amount, toDollars, usd, wholeDollars } from "../../../src/tax/amount.js";
import { answerKey, type LineId } from "../../../src/tax/catalogue/index.js";
import { CHAPTERS, sampleHousehold } from "../../../src/tax/chapters/index.js";
import { FILING_STATUSES } from "../../../src/tax/household/index.js";
import { type Act, applyAct, figureAt } from "../../../src/tax/law/act.js";
import { AMENDABLE } from "../../../src/tax/law/amendable.js";
import { figuresFor } from "../../../src/tax/law/figures.js";
import { percent } from "../../../src/tax/law/provision.js";
import { sampleAct } from "../../../src/tax/law/sample-act.js";
import { renderStatute } from "../../../src/tax/law/statute.js";
import { renderTables } from "../../../src/tax/law/tables.js";
import { LAW_2024 } from "../../../src/tax/law/y2024.js";
import { computeReturn } from "../../../src/tax/return.js";
import { head, job, PLAIN_2024, read } from "./build.js";

const acts = (split: string, count = 200) =>
  Array.from({ length: count }, (_, index) => sampleAct(new Random("act", split, index), split, LAW_2024));
const provisionsOf = (sampled: Act[]) =>
  new Set(sampled.flatMap((act) => act.amendments.map((each) => each.provision)));
const isAscending = (amounts: readonly Amount[]) => amounts.every((each, index) => !amounts[index - 1]?.exceeds(each));

const EXAMPLE: Act = {
  title: "Example Act",
  amendments: [
    { provision: "childCredit", from: usd(2_000), to: usd(2_600), wording: "figure" },
    { provision: "ordinaryRates", entry: 0, from: percent("10"), to: percent("9"), wording: "difference" },
    { provision: "ordinaryRates", entry: 1, from: percent("12"), to: percent("12.5"), wording: "figure" },
    { provision: "standardDeduction", status: "head", from: usd(21_900), to: usd(23_000), wording: "difference" },
  ],
};

test("an Act changes the return, and leaves real law as it was", () => {
  const household = read(head(job(60_000)));
  const reformed = answerKey(computeReturn(household, applyAct(LAW_2024, EXAMPLE)), PLAIN_2024);
  expect(reformed).toMatchObject({ "1040.12": 23_000, "1040.16": 4_046, "1040.19": 2_600 });
  expect(answerKey(computeReturn(household, LAW_2024), PLAIN_2024)).toMatchObject({
    "1040.16": 4_241,
    "1040.19": 2_000,
  });
});

test("a statute has one sentence for each amendment", () => {
  expect(renderStatute(EXAMPLE, LAW_2024).match(/(?<=^\(\w\) )The .*/gm)).toEqual([
    "The rate of income tax in bracket 1 is reduced by 1 percentage point.",
    "The rate of income tax in bracket 2 is 12.5 percent.",
    "The basic standard deduction for a head of household is increased by $1,100.",
    "The child tax credit per child is $2,600.",
  ]);
});

test("every sampled statute states each new figure exactly, under a subject of its own", () => {
  const sentence = /^\(\w\) The (.+) is (increased by |reduced by )?\$?([\d,.]+)( percent| percentage points?)?\.$/gm;
  const order = Object.keys(AMENDABLE);
  for (const act of acts("test")) {
    const law = applyAct(LAW_2024, act);
    const inOrder = act.amendments.toSorted((a, b) => order.indexOf(a.provision) - order.indexOf(b.provision));
    const sentences = [...renderStatute(act, LAW_2024).matchAll(sentence)];
    expect(new Set(sentences.map(([, subject]) => subject)).size).toBe(inOrder.length);
    for (const [index, target] of inOrder.entries()) {
      const [, , verb, digits = "", isRate] = sentences[index] ?? [];
      const figure = Number(digits.replaceAll(",", "")) / (isRate ? 100 : 1);
      const old = toDollars(figureAt(LAW_2024, target));
      const stated = { "increased by ": old + figure, "reduced by ": old - figure }[String(verb)] ?? figure;
      expect(stated).toBeCloseTo(toDollars(figureAt(law, target)), 8);
    }
  }
});

test("some kinds of amendment occur in every test and hidden Act, and never in training", () => {
  const inTraining = provisionsOf(acts("train"));
  const heldOut = [...acts("test"), ...acts("hidden")];
  expect(heldOut.filter((act) => act.amendments.every(({ provision }) => inTraining.has(provision)))).toEqual([]);
  expect(provisionsOf(heldOut)).toEqual(new Set(Object.keys(AMENDABLE)));
});

test("a reformed law stays coherent", () => {
  for (const act of acts("test")) {
    expect(act.amendments.filter(({ from, to }) => !to.isPositive || to.minus(from).isZero)).toEqual([]);
    for (const status of FILING_STATUSES) {
      const law = figuresFor(applyAct(LAW_2024, act), status);
      const ordered = [
        law.ordinaryRates,
        law.bracketTops,
        law.gainRates,
        [law.benefitsBase, law.benefitsAdjustedBase],
        [law.refundableChildCredit, law.childCredit],
        ...law.eicMaximums.map((most, index) => [
          most,
          (law.eicStarts[index] as Amount).times(law.eicRates[index] as Amount),
        ]),
      ];
      expect(ordered.every(isAscending)).toBe(true);
    }
  }
});

test.each(["train", "test"])("under each %s Act, real law gets under three in ten whole returns right", (split) => {
  for (const act of acts(split, 10)) {
    const law = applyAct(LAW_2024, act);
    const random = new Random(act.title);
    const households = CHAPTERS.flatMap(({ number }) =>
      [1, 2, 3, 4].map(() => sampleHousehold(number, random, { ...PLAIN_2024, law })),
    );
    const right = households.filter((household) => {
      const { lines } = computeReturn(household, LAW_2024);
      const key = Object.entries(answerKey(computeReturn(household, law), PLAIN_2024));
      return key.every(([id, dollars]) => wholeDollars(lines[id as LineId]) === dollars);
    });
    expect(right.length / households.length).toBeLessThan(0.3);
  }
});

test("the open book has one cited table for each provision", () => {
  const book = renderTables({ ...PLAIN_2024, wide: true });
  const headings = book.match(/^## .+(?=\n\nSource: 26 U\.S\.C\. § \d)/gm);
  expect(new Set(headings).size).toBe(Object.values(LAW_2024).filter((part) => typeof part === "object").length);
  expect(book).toContain("| Head of household | $16,550 | $63,100 | $100,500 | $191,950 | $243,700 | $609,350 |");
  expect(book).toContain("| All | 7.65% | 15.98% | 21.06% | 21.06% |");
  expect(book).toContain("| All | 0% | 15% | 20% |");
  expect(book).toContain("| All | 100% | 25% |");
  expect(book).toContain("| All | 2017-12-15 |");
});
