import { halfAway, sum } from "../../kit/index.js";
import { BLANK_HOUSEHOLD } from "../../tax/household/index.js";
import { formsWith, PREPARER_MISTAKES, type PreparerMistake } from "../../tax/mistakes.js";
import { type Answer, answerWith, firstWrongLines } from "./answer.js";
import type { ReturnTask } from "./draw.js";
import { askedLines, formOf, type Lines, valuesOf } from "./lines.js";

type Player = (task: ReturnTask) => Answer;

function copiedBoxes({ household }: ReturnTask): Lines {
  const total = (amounts: readonly bigint[]) => Number(sum(amounts.map((amount) => halfAway(amount, 100n))));
  const wages = total(household.w2s.map((form) => form.wages));
  const withheld = total(household.w2s.map((form) => form.federalWithheld));
  const interest = total(household.interest.map((form) => form.interest));
  const dividends = total(household.dividends.map((form) => form.ordinaryDividends));
  return {
    "1040.1z": wages,
    "1040.2b": interest,
    "1040.3b": dividends,
    "1040.9": wages + interest + dividends,
    "1040.25a": withheld,
    "1040.25d": withheld,
    "1040.33": withheld,
  };
}

const ONLY_WAGES: PreparerMistake = {
  name: "only-wages",
  description: "read only the Forms W-2, and took the standard deduction",
  waives: "itemizing",
  misread: ({ status, taxpayer, spouse, w2s }) => ({ ...BLANK_HOUSEHOLD, status, taxpayer, spouse, w2s }),
};

function linesWith(mistake: PreparerMistake, { household, scope, forms, key }: ReturnTask): Lines {
  const values = valuesOf(askedLines(scope), formsWith([mistake], household, scope) ?? forms);
  return Object.fromEntries(Object.entries(values).filter(([id]) => formOf(id) === "1040" || id in key));
}

export const CHEAP_PLAYERS: Readonly<Record<string, Player>> = {
  "all-zero": (task) => answerWith(task, {}),
  "copy-boxes": (task) => answerWith(task, copiedBoxes(task)),
  "standard-deduction": (task) => answerWith(task, linesWith(ONLY_WAGES, task)),
  approve: (task) => answerWith(task, task.draft?.lines ?? {}),
};

/** Knows everything but this one mistake, which it makes itself. */
const mistaken =
  (mistake: PreparerMistake): Player =>
  (task) =>
    answerWith(task, linesWith(mistake, task), firstWrongLines(task));

export const PLAYERS: Readonly<Record<string, Player>> = {
  ...CHEAP_PLAYERS,
  ...Object.fromEntries(PREPARER_MISTAKES.map((mistake) => [`mistake:${mistake.name}`, mistaken(mistake)])),
};
