import { required } from "../../core/errors.js";
import { InputError, type Random, type TaskAddress } from "../../kit/index.js";
import { ROUNDED } from "../../tax/arithmetic.js";
import { answerKey } from "../../tax/catalogue/index.js";
import type { FilledReturn } from "../../tax/catalogue/line.js";
import { sampleHousehold } from "../../tax/chapters/index.js";
import { clientFolder, type Folder, fitsFolder } from "../../tax/folder/index.js";
import type { Household, Owned } from "../../tax/household/index.js";
import { type Act, applyAct } from "../../tax/law/act.js";
import { type Law, publishedLaw } from "../../tax/law/index.js";
import { sampleAct } from "../../tax/law/sample-act.js";
import { computeForms } from "../../tax/return.js";
import { type Scope, scopeOf } from "../../tax/scope.js";
import { type Draft, drawDraft } from "./draft.js";
import { LEVELS, type Level, SIMPLEST_AUDITED_CHAPTERS } from "./levels.js";
import { formOf, keyOf, type Lines } from "./lines.js";

export interface ReturnTask extends FilledReturn {
  readonly address: TaskAddress;
  /** As it really stood, before any Act. */
  readonly publishedLaw: Law;
  readonly act: Act | undefined;
  readonly scope: Scope;
  readonly folder: Folder;
  readonly key: Lines;
  /** Only in an audit. */
  readonly draft: Draft | undefined;
}

/** Far more than any level needs; reaching it means that the sampler is broken. */
const MOST_ATTEMPTS = 3000;
const MISTAKE_COUNTS = [
  [0, 4],
  [1, 4],
  [2, 3],
  [3, 1],
] as const;
/** A simple return seldom has room for several mistakes that can be told apart. */
const ATTEMPTS_FOR_EACH_MISTAKE = 12;

/** Papers that depend on nobody's age, family or other papers, so that any household can have them. */
const LENT_LISTS = [
  "interest",
  "dividends",
  "brokerage",
  "governmentPayments",
  "businesses",
  "k1s",
  "rentals",
  "mortgages",
  "gifts",
  "propertyTaxes",
  "estimatedPayments",
] as const;

const MOST_LENT_PAYMENT = 400_000n;

/** Takes each kind of paper that the household lacks. */
function borrowing(household: Household, lender: Household): Household {
  const lent = LENT_LISTS.filter((list) => household[list].length === 0).map((list) => {
    const papers: readonly Owned[] = lender[list];
    return [list, papers.filter(({ owner }) => owner === "taxpayer")];
  });
  return {
    ...household,
    ...Object.fromEntries(lent),
    // A rich lender's payments would be out of all proportion.
    ...(lender.estimatedPayments.some(({ amount }) => amount > MOST_LENT_PAYMENT) && {
      estimatedPayments: household.estimatedPayments,
    }),
    itemizedLastYear: household.governmentPayments.length > 0 ? household.itemizedLastYear : lender.itemizedLastYear,
    shortTermLossCarryover: household.shortTermLossCarryover || lender.shortTermLossCarryover,
    longTermLossCarryover: household.longTermLossCarryover || lender.longTermLossCarryover,
  };
}

/** Undefined where the return needs a form that we do not have, or facts that a folder cannot hold. */
function filled(household: Household, { law, arithmetic }: Scope): FilledReturn | undefined {
  try {
    return fitsFolder(household) ? { household, forms: computeForms(household, law, arithmetic) } : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function drawReturn(level: Level, chapters: readonly number[], scope: Scope, random: Random): FilledReturn | undefined {
  let drawn = filled(sampleHousehold(random.pick(chapters), random, scope), scope);
  if (!drawn || (level.borrowings > 0 && drawn.household.claimedAsDependent)) return undefined;
  for (const chapter of random.sample(level.lenders, level.borrowings)) {
    drawn = filled(borrowing(drawn.household, sampleHousehold(chapter, random, scope)), scope) ?? drawn;
  }
  const forms = new Set(Object.keys(answerKey(drawn, scope)).map(formOf));
  return forms.size >= level.fewestForms ? drawn : undefined;
}

/** Some supporting line has an amount that cannot be copied from the draft. */
function needsWork(key: Lines, draft: Draft): boolean {
  const shown = new Set(Object.values(draft.lines));
  const onForm1040 = new Set(Object.entries(key).flatMap(([id, amount]) => (formOf(id) === "1040" ? amount : [])));
  return Object.values(key).some((amount) => amount !== 0 && !shown.has(amount) && !onForm1040.has(amount));
}

export function draw(address: TaskAddress): ReturnTask {
  const { chosen, variants, split, random } = address;
  const level = required(LEVELS[Number(chosen.level)], "level");
  const law = publishedLaw(Number(chosen.year));
  // The validation split guides training, so it gets only the kinds of amendment that `train` has.
  const act = variants.includes("reform")
    ? sampleAct(address.randomFor("act"), split === "validation" ? "train" : split, law)
    : undefined;
  const scope = scopeOf(act ? applyAct(law, act) : law, { arithmetic: ROUNDED, wide: level.wide });
  const isAudit = chosen.mode === "audit";
  const chapters = isAudit && chosen.level === 1 ? SIMPLEST_AUDITED_CHAPTERS : level.chapters;
  const wanted = random.weighted(MISTAKE_COUNTS);

  let drafts = 0;
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const drawn = drawReturn(level, chapters, scope, random);
    if (!drawn) continue;
    const key = keyOf(drawn, scope);
    const count = Math.max(Math.min(wanted, 1), wanted - Math.floor(drafts++ / ATTEMPTS_FOR_EACH_MISTAKE));
    const draft = isAudit ? drawDraft(drawn, scope, count, random) : undefined;
    if (isAudit && !(draft && needsWork(key, draft))) continue;
    const folder = clientFolder(drawn.household, law.year, address.randomFor("papers"), level);
    return { ...drawn, address, publishedLaw: law, act, scope, folder, key, draft };
  }
  throw new Error(`internal error: found no household for ${address.id}`);
}
