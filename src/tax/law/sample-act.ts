import type { Random } from "../../core/random.js";
import { type Amount, basisPoints, usd } from "../amount.js";
import { FILING_STATUSES, type FilingStatus } from "../household/index.js";
import { type Act, type Amendment, figureAt, type Target } from "./act.js";
import type { AmendableId } from "./amendable.js";
import type { Law } from "./index.js";

interface Change extends Target {
  readonly by: Amount;
}

/** One subject of an Act: changes that belong together. */
type Reform = (random: Random) => Change[];

/** How many times a change counts for each filing status, so that the law keeps its proportions. */
type Weights = Readonly<Record<FilingStatus, number>>;

const DOUBLED_FOR_COUPLES: Weights = { single: 2, joint: 4, separate: 2, head: 3, surviving: 4 };
const DOUBLED_IF_JOINT: Weights = { single: 1, joint: 2, separate: 1, head: 1, surviving: 1 };
const HALVED_IF_SEPARATE: Weights = { single: 2, joint: 2, separate: 1, head: 2, surviving: 2 };
const EQUAL: Weights = { single: 1, joint: 1, separate: 1, head: 1, surviving: 1 };

/** A multiple of `step` from `low` to `high` that is not zero. */
function stepped(random: Random, low: number, high: number, step: number): number {
  return random.int(low / step, high / step) * step || stepped(random, low, high, step);
}

const forEachStatus = (provision: AmendableId, dollars: number, weights: Weights, entry?: number): Change[] =>
  FILING_STATUSES.map((status) => ({ provision, status, entry, by: usd(dollars * weights[status]) }));

const inDollars =
  (provision: AmendableId, low: number, high: number, step: number, weights?: Weights): Reform =>
  (random) => {
    const dollars = stepped(random, low, high, step);
    return weights ? forEachStatus(provision, dollars, weights) : [{ provision, by: usd(dollars) }];
  };

const inBasisPoints =
  (provision: AmendableId, low: number, high: number, step: number, entry?: number): Reform =>
  (random) => [{ provision, entry, by: basisPoints(stepped(random, low, high, step)) }];

/** The lowest rate always moves. No move is large enough to put two rates out of order. */
const rates: Reform = (random) => {
  const higher = random.sample([1, 2, 3, 4, 5, 6], random.int(1, 3)).toSorted();
  return [0, ...higher].flatMap((entry) => inBasisPoints("ordinaryRates", -100, 100, 25, entry)(random));
};

/** The zero rate on gains ends just below the top of the second bracket, and moves with it. */
const brackets: Reform = (random) => {
  const [first, second] = [stepped(random, -1_000, 1_500, 50), stepped(random, -2_500, 4_000, 100)];
  return [
    ...forEachStatus("bracketTops", first, DOUBLED_FOR_COUPLES, 0),
    ...forEachStatus("bracketTops", second, DOUBLED_FOR_COUPLES, 1),
    ...forEachStatus("gainBracketTops", second, DOUBLED_FOR_COUPLES, 0),
  ];
};

const gainRates: Reform = (random) =>
  [1, 2].flatMap((entry) => inBasisPoints("gainRates", -200, 200, 50, entry)(random));

const benefitBases: Reform = (random) => {
  const base = stepped(random, -3_000, 6_000, 500);
  return [
    ...forEachStatus("benefitsBase", base, DOUBLED_IF_JOINT),
    ...forEachStatus("benefitsAdjustedBase", stepped(random, base - 1_000, base + 2_000, 500), DOUBLED_IF_JOINT),
  ];
};

/** Small enough that each maximum is still reached before its phase-out starts. */
const eicMaximums: Reform = (random) => {
  const dollars = stepped(random, -60, 120, 5);
  return [1, 4, 6, 7].map((weight, entry) => ({ provision: "eicMaximums", entry, by: usd(dollars * weight) }));
};

/** These two touch nearly every return, so an engine for real law fails under any Act. */
const ALWAYS: readonly Reform[] = [rates, inDollars("standardDeduction", -750, 1_500, 25, DOUBLED_FOR_COUPLES)];

const COMMON: readonly Reform[] = [
  brackets,
  gainRates,
  inDollars("agedOrBlindAddition", -500, 1_500, 50, EQUAL),
  inBasisPoints("medicalFloorRate", -250, 250, 50),
  inDollars("saltCap", -2_000, 10_000, 250, HALVED_IF_SEPARATE),
  inDollars("childCredit", 100, 1_200, 50),
  inDollars("otherDependentCredit", -200, 500, 25),
  inDollars("childCreditStart", -80_000, 50_000, 5_000, DOUBLED_IF_JOINT),
  inDollars("refundableChildCredit", -500, 300, 50),
  inBasisPoints("niitRate", -130, 170, 10),
];

const HELD_OUT: readonly Reform[] = [
  inDollars("capitalLossLimit", -500, 2_500, 250, HALVED_IF_SEPARATE),
  benefitBases,
  inBasisPoints("qbiRate", -500, 500, 100),
  inBasisPoints("refundableChildCreditRate", -500, 1_000, 100),
  eicMaximums,
  inDollars("additionalMedicareThreshold", -25_000, 25_000, 2_500, HALVED_IF_SEPARATE),
  inDollars("niitThreshold", -25_000, 25_000, 2_500, HALVED_IF_SEPARATE),
];

const BENEFICIARIES = ["Working Families", "Main Street", "Household", "Taxpayer", "Heartland", "Next Generation"];
const AIMS = ["Fairness", "Certainty", "Renewal", "Balance", "Opportunity", "Modernization"];

function toAmendments(random: Random, reform: Reform, law: Law): Amendment[] {
  const wording = random.pick(["figure", "difference"] as const);
  return reform(random).map(({ by, ...target }) => {
    const from = figureAt(law, target);
    return { ...target, from, to: from.plus(by), wording };
  });
}

/** A fictitious Act that amends the law. Outside the `train` split it has kinds of amendment that `train` never has. */
export function sampleAct(random: Random, split: string, law: Law): Act {
  const title = `${random.pick(BENEFICIARIES)} Tax ${random.pick(AIMS)} Act of ${law.year}`;
  const heldOut = split === "train" ? [] : random.sample(HELD_OUT, random.int(2, 3));
  const reforms = [...ALWAYS, ...random.sample(COMMON, random.int(3, 5)), ...heldOut];
  return { title, amendments: reforms.flatMap((reform) => toAmendments(random, reform, law)) };
}
