import { min } from "../../../core/money.js";
import { entryFor } from "../../forms/filing.js";
import { type Cents, type CoveredMonth, RESIDENCES } from "../../household/index.js";
import { type Draft, inCents } from "../draft.js";

export function povertyLine({ law, household, owners }: Draft): Cents {
  const table = RESIDENCES.indexOf(household.residence ?? "contiguous");
  const others = BigInt(owners.length + household.dependents.length - 1);
  return inCents(entryFor(law.povertyLines, table)) + others * inCents(entryFor(law.povertyAdditions, table));
}

/** One Form 1095-A. Half run unchanged all year; the others start late, end early or change price. */
export function marketplacePolicy(draft: Draft, hasAdvance = draft.random.chance(0.85)): void {
  const { random, household, owners } = draft;
  const price =
    draft.between(330, 620) * BigInt(owners.length) + draft.between(180, 300) * BigInt(household.dependents.length);
  const priced = (benchmark: Cents) => {
    const premium = draft.percentOf(benchmark, 70, 125);
    return { premium, benchmark, advance: hasAdvance ? min(premium, draft.percentOf(benchmark, 35, 100)) : 0n };
  };
  const [before, after] = [priced(price), priced(draft.percentOf(price, 104, 130))];
  const shape = random.pick(["steady", "steady", "steady", "late", "early", "changed"]);
  const turn = random.int(3, 10);
  const months: CoveredMonth[] = [];
  for (let month = shape === "late" ? turn : 1; month <= (shape === "early" ? turn : 12); month++) {
    months.push({ month, ...(shape === "changed" && month >= turn ? after : before) });
  }
  draft.add("marketplace", { owner: "taxpayer", months });
}

/** Nobody's falls in the year of a 65th birthday, when its date would matter. */
export function hsaDistribution(draft: Draft): void {
  const owner = draft.anyOwner();
  if (draft.ageOf(owner) === draft.law.hsaDistributionAge) return;
  const grossDistribution = draft.between(400, 4_500);
  const rolledOver = draft.maybe(0.1, draft.percentOf(grossDistribution, 10, 40));
  const spent = grossDistribution - rolledOver;
  draft.add("hsaDistributions", {
    owner,
    grossDistribution,
    code: draft.random.chance(0.15) ? "3" : "1",
    qualifiedExpenses: draft.random.chance(0.15) ? spent : draft.percentOf(spent, 0, 85),
    rolledOver,
  });
}
