import { awayFromZero } from "../../core/money.js";
import { type Amount, excess, greater, lesser, ONE, phasedOut, total, ZERO } from "../amount.js";
import type { Owner } from "../household/index.js";
import type { Earner } from "./earnings.js";
import { capped, cohabitsSeparately, type Filing, ownedBy } from "./filing.js";

function phaseOutFor(filing: Filing, owner: Owner): { start: Amount; range: Amount } | undefined {
  const { household, law } = filing;
  const coveredJobs = household.w2s.filter((w2) => w2.retirementPlan);
  if (ownedBy(owner, coveredJobs).length > 0) {
    if (!filing.applies("ira_phase_out", true)) return undefined;
    const start = filing.applies("ira_separate", cohabitsSeparately(filing))
      ? law.iraCohabitingStart
      : law.iraCoveredStart;
    return { start, range: law.iraCoveredRange };
  }
  if (!filing.applies("ira_spouse_covered", coveredJobs.length > 0)) return undefined;
  return { start: law.iraSpouseCoveredStart, range: law.iraSpouseCoveredRange };
}

function fullLimit(filing: Filing, { age }: Earner): Amount {
  const { law } = filing;
  return filing.applies("ira_catch_up", age >= law.iraCatchUpAge) ? law.iraLimit.plus(law.iraCatchUp) : law.iraLimit;
}

function reducedLimit(filing: Filing, earner: Earner, modifiedAgi: Amount): Amount {
  const { law } = filing;
  const limit = fullLimit(filing, earner);
  const phaseOut = phaseOutFor(filing, earner.owner);
  if (!phaseOut) return limit;
  const left = limit.times(ONE.minus(phasedOut(modifiedAgi, phaseOut.start, phaseOut.range)));
  return left.isZero ? ZERO : greater(left.rounded(law.iraRoundingStep, awayFromZero), law.iraMinimumLimit);
}

/** The spouse who earns less may also use what the other has not put into an IRA. */
function compensationFor(filing: Filing, earner: Earner, earners: readonly Earner[]): Amount {
  const richer = earners.find((other) => other.compensation.exceeds(earner.compensation));
  if (!richer || !filing.applies("spousal_ira", true)) return earner.compensation;
  const contributed = total(
    ownedBy(richer.owner, filing.household.iraContributions),
    (form) => form.traditionalContributions + form.rothContributions,
  );
  return earner.compensation.plus(excess(richer.compensation, lesser(contributed, fullLimit(filing, richer))));
}

/** The IRA Deduction Worksheet, for Schedule 1, line 20. */
export function iraDeduction(filing: Filing, earners: readonly Earner[], modifiedAgi: Amount): Amount {
  return total(earners, (earner) => {
    const forms = ownedBy(earner.owner, filing.household.iraContributions);
    const contributed = total(forms, (form) => form.traditionalContributions);
    if (contributed.isZero) return ZERO;
    const earned = capped(filing, "ira_compensation", contributed, compensationFor(filing, earner, earners));
    return lesser(earned, reducedLimit(filing, earner, modifiedAgi));
  });
}
