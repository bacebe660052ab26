import { type Bill, sameJson } from "../../../billing/bill.js";
import { type Bug, withBugs } from "../../../billing/bugs/bug.js";
import { BUGS } from "../../../billing/bugs/catalogue.js";
import { bugSetsBehind } from "../../../billing/bugs/search.js";
import type { Ingredient } from "../../../billing/draw/outline.js";
import type { Facts } from "../../../billing/oracle/facts.js";
import { primaryBill } from "../../../billing/oracle/oracle.js";
import { ruleNumber } from "../../../billing/rulebook/rulebook.js";
import { required } from "../../../core/errors.js";
import type { Random } from "../../../kit/index.js";
import { FIRST_STATEMENT_LEVEL } from "./families.js";

/** The lowest level at which a bug can show, and what a scenario needs for it to. The rest show from level 1. */
const HABITATS: Readonly<Record<string, { readonly level: number; readonly needs?: Ingredient }>> = {
  "one-seat": { level: 2, needs: "seats" },
  "ignores-downgrade-policy": { level: 2 },
  "bills-same-value": { level: 2, needs: "same_value" },
  "utc-date": { level: 3, needs: "zone" },
  "365-day-year": { level: 3, needs: "annual" },
  "anchor-spill": { level: 3, needs: "late_anchor" },
  "tier-mode-swapped": { level: 3, needs: "tiers" },
  "skips-coupons": { level: 3, needs: "coupons" },
  "adds-percentages": { level: 3, needs: "coupons" },
  "discounts-charge-only": { level: 3, needs: "coupons" },
  "ignores-coupon-scope": { level: 3, needs: "coupons" },
  "honours-expired-coupon": { level: 3, needs: "coupons" },
  "tax-before-discount": { level: 3, needs: "coupons" },
  "bills-trial": { level: 3, needs: "trial" },
  "credits-first-plan": { level: 4 },
  "acts-on-voided": { level: 4, needs: "voided" },
};

export const lowestLevelOf = ({ name }: Bug): number => HABITATS[name]?.level ?? 1;

export const needsOf = ({ name }: Bug): Ingredient[] => [HABITATS[name]?.needs].filter((need) => need !== undefined);

/** The bugs that one kind of review may hold, and the sets of them that would explain what it shows. */
export interface Planter {
  readonly bugs: readonly Bug[];
  /** An invoice has at most two. */
  readonly mostInStatement: number;
  explanations(shown: Bill, facts: Facts, most: number): (readonly Bug[])[];
}

export const WHOLE_BILL_PLANTER: Planter = { bugs: BUGS, mostInStatement: 3, explanations: bugSetsBehind };

/** The bug that a review is built around. Those that fit few levels are drawn more often there, to even things out. */
export function drawLeadingBug(random: Random, level: number, bugs: readonly Bug[]): Bug {
  const fitsStatement = (bug: Bug) => !needsOf(bug).some((need) => need === "annual" || need === "trial");
  const choices = bugs
    .filter((bug) => level < FIRST_STATEMENT_LEVEL || fitsStatement(bug))
    // A year of 366 days is two edge cases, which makes a history level 5.
    .filter(({ name }) => level !== 4 || name !== "365-day-year")
    .map((bug) => [bug, lowestLevelOf(bug)] as const)
    .filter(([, lowestLevel]) => lowestLevel <= level);
  return random.weighted(choices);
}

export const rulesOf = (bugs: readonly Bug[]): string[] =>
  [...new Set(bugs.map(({ rule }) => rule))].sort((a, b) => ruleNumber(a) - ruleNumber(b));

export const bites = (bug: Bug, facts: Facts, right: Bill): boolean =>
  bug.canBite(facts) && !sameJson(primaryBill(facts, withBugs([bug])), right);

/** No smaller set of bugs explains the output, and every set of this size that does breaks the same rules. */
export function isFair(planted: readonly Bug[], explanations: readonly (readonly Bug[])[]): boolean {
  const rules = rulesOf(planted).join();
  return explanations.every((bugs) => bugs.length === planted.length && rulesOf(bugs).join() === rules);
}

export interface Planting {
  readonly bugs: readonly Bug[];
  readonly shown: Bill;
}

export interface BugsWanted {
  readonly planter: Planter;
  readonly leading: Bug;
  readonly count: number;
}

/** `count` bugs, `leading` among them, that each alter this bill and make a fair review; undefined if that fails. */
export function plant(
  random: Random,
  { planter, leading, count }: BugsWanted,
  facts: Facts,
  right: Bill,
): Planting | undefined {
  if (!bites(leading, facts, right)) return undefined;
  const chosen = [leading];
  const others = count > 1 ? random.shuffle(planter.bugs.filter((bug) => bug !== leading)) : [];
  while (chosen.length < count && others.length > 0) {
    const other = required(others.pop(), "bug");
    if (bites(other, facts, right)) chosen.push(other);
  }
  if (chosen.length < count) return undefined;
  const bugs = BUGS.filter((bug) => chosen.includes(bug));
  const shown = primaryBill(facts, withBugs(bugs));
  return isFair(bugs, planter.explanations(shown, facts, count)) ? { bugs, shown } : undefined;
}
