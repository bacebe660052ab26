/** The less common distributions and sales. */
import type { Cents, DistributionCode, Form1099R, Lot, Owner } from "../../household/index.js";
import type { Draft } from "../draft.js";
import { ira, iraLimit } from "./credits.js";
import { dividends } from "./forms-1099.js";
import { sales } from "./gains.js";

const PENALTY_FREE_AGE = 60;

export function paidOut(
  draft: Draft,
  owner: Owner,
  code: DistributionCode,
  gross: Cents,
  boxes: Partial<Form1099R> = {},
): void {
  const blank = { federalWithheld: 0n, stateWithheld: 0n, ira: false };
  draft.add("retirement", { owner, code, grossDistribution: gross, taxableAmount: gross, ...blank, ...boxes });
}

/** A traditional IRA with basis, from which the owner usually converts some and takes some. */
export function iraWithBasis(draft: Draft): void {
  const owner = draft.anyOwner();
  const isEarly = draft.ageOf(owner) < PENALTY_FREE_AGE;
  const converted = draft.between(4_000, 22_000);
  const takesRoth = isEarly && draft.random.chance(0.2);
  draft.add("iraBasis", {
    owner,
    traditionalBasis: draft.between(1_000, 18_000),
    yearEndValue: draft.maybe(0.9, draft.between(10_000, 160_000)),
    rothBasis: takesRoth ? draft.between(2_000, 9_000) : 0n,
  });
  if (!takesRoth) paidOut(draft, owner, isEarly ? "2" : "7", converted, { ira: true, converted });
  draft.perhaps(0.75, () => paidOut(draft, owner, isEarly ? "1" : "7", draft.between(2_000, 15_000), { ira: true }));
  if (takesRoth) paidOut(draft, owner, "J", draft.between(3_000, 12_000), { taxableAmount: 0n });
  const { w2s, iraContributions } = draft.household;
  if (!w2s.some((w2) => w2.owner === owner) || iraContributions.length > 0 || draft.random.chance(0.4)) return;
  ira(draft, owner, iraLimit(draft, owner));
  draft.amend("iraContributions", { nondeductible: iraLimit(draft, owner) });
}

/** A Form 1099-R with one of the rarer codes. */
export function rareDistribution(draft: Draft): void {
  const owner = draft.anyOwner();
  const gross = draft.between(1_500, 14_000);
  const isEarly = draft.ageOf(owner) < PENALTY_FREE_AGE;
  const earnings = { taxableAmount: draft.percentOf(gross, 10, 40) };
  const hasBasis = draft.household.iraBasis.some((each) => each.owner === owner);
  draft.random.pick([
    () => paidOut(draft, owner, draft.random.pick(["H", "BG", "4G"] as const), gross, { taxableAmount: 0n }),
    () => paidOut(draft, owner, isEarly ? "1B" : "7B", gross, earnings),
    () => (isEarly && !hasBasis ? paidOut(draft, owner, "S", gross, { ira: true }) : undefined),
    () => (isEarly ? undefined : paidOut(draft, owner, "Q", gross, { taxableAmount: 0n })),
  ])();
}

/** One sale at a broker of its own. */
function sale(draft: Draft, term: "short" | "long", gain: Cents, facts: Partial<Lot>): void {
  const known = draft.household.brokerage.length;
  sales(draft, term === "short" ? gain : 0n, term === "long" ? gain : 0n);
  const [first, ...others] = draft.household.brokerage.slice(known).flatMap(({ lots }) => lots);
  draft.household.brokerage = draft.household.brokerage.slice(0, known + 1);
  if (first) draft.amend("brokerage", { lots: [{ ...first, ...facts }, ...others] });
}

export function oddLots(draft: Draft): void {
  const term = draft.random.pick(["short", "long"] as const);
  draft.perhaps(0.5, () => sale(draft, term, draft.between(-5_000, 4_000), { acquired: "various", term }));
  draft.perhaps(0.4, () => sale(draft, "long", draft.between(500, 9_000), { noncovered: true }));
  draft.perhaps(0.2, () =>
    sale(draft, "short", draft.between(500, 9_000), { acquired: "inherited", noncovered: true }),
  );
  draft.perhaps(0.3, () => sale(draft, "long", draft.between(300, 2_000), { marketDiscount: draft.between(80, 900) }));
}

/** Gains that have a top rate of their own. */
export function specialGains(draft: Draft): void {
  const capitalGainDistributions = draft.between(6_000, 40_000);
  dividends(draft, draft.between(1_500, 9_000));
  draft.amend("dividends", {
    capitalGainDistributions,
    section1250Gain: draft.percentOf(capitalGainDistributions, 20, 60),
    ...(draft.random.chance(0.5) && { collectiblesGain: draft.percentOf(capitalGainDistributions, 10, 35) }),
  });
  draft.perhaps(0.7, () => sale(draft, "long", draft.between(4_000, 35_000), { collectible: true }));
}
