import { InputError } from "../../core/errors.js";
import { awayFromZero } from "../../core/money.js";
import { type Amount, excess, greater, lesser, ONE, phasedOut, total, ZERO } from "../amount.js";
import type { Owned, Owner } from "../household/index.js";
import type { Earner } from "./earnings.js";
import { capped, cohabitsSeparately, type Filing, ownedBy, under } from "./filing.js";
import type { Distributions } from "./retirement.js";

function phaseOutFor(filing: Filing, owner: Owner): { start: Amount; range: Amount } | undefined {
  const { household, law } = filing;
  const coveredJobs: Owned[] = [
    ...household.w2s.filter((w2) => w2.retirementPlan),
    ...household.businesses.filter((business) => filing.applies("sep_covers_owner", Boolean(business.sepContribution))),
  ];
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

function fullLimit(filing: Filing, { filer: { age } }: Earner): Amount {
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

/** The IRA Deduction Worksheet, for Schedule 1, line 20, for each filer who contributed. */
export function iraDeductions(filing: Filing, earners: readonly Earner[], modifiedAgi: Amount) {
  if (filing.household.iraContributions.length === 0) return [];
  return earners.flatMap((earner) => {
    const { owner } = earner;
    const forms = ownedBy(owner, filing.household.iraContributions);
    const contributed = total(forms, (form) => form.traditionalContributions);
    if (contributed.isZero) return [];
    const designated = under(
      filing,
      "ira_nondeductible",
      total(forms, (form) => form.nondeductible),
    );
    const earned = capped(filing, "ira_compensation", contributed, compensationFor(filing, earner, earners));
    const deduction = lesser(excess(earned, designated), reducedLimit(filing, earner, modifiedAgi));
    return {
      owner,
      deduction,
      designated,
      nondeductible: excess(lesser(earned, fullLimit(filing, earner)), deduction),
    };
  });
}

/** Form 8606, line 14, of both filers: what they have not deducted, less the basis that distributions used. */
export function basisCarriedForward(iras: ReturnType<typeof iraDeductions>, retirement: Distributions): Amount {
  if (iras.length + retirement.length === 0) return ZERO;
  const forms = retirement.flatMap(({ f8606 }) => f8606 ?? []);
  for (const { owner, nondeductible, designated } of iras) {
    // The taxable distribution would depend on the deduction, which depends on the taxable distribution.
    if (nondeductible.exceeds(designated) && forms.some((form) => form.owner === owner && form.hasDistributions)) {
      throw new InputError(
        "ira_contributions: with a distribution in the same year, give the part that cannot be deducted as " +
          "nondeductible (Worksheet 1-1 of Publication 590-B is not supported)",
      );
    }
  }
  return total(iras, (each) => each.nondeductible).plus(total(forms, (form) => form.line2.minus(form.line13)));
}
