/** What the cheap engines answer, worked out from the household so that no sandbox need run them. */
import type { Values } from "../../kit/index.js";
import { type Amount, add, total, wholeDollars } from "../../tax/amount.js";
import { type LineId, linesOf } from "../../tax/catalogue/index.js";
import type { Household } from "../../tax/household/index.js";
import { computeReturn } from "../../tax/return.js";
import type { Scope } from "../../tax/scope.js";
import type { Packet } from "./corpus/draw.js";

type Lines = Partial<Record<LineId, Amount>>;

function copiedBoxes(household: Household) {
  const { w2s, interest, dividends, retirement, governmentPayments, socialSecurity } = household;
  const nonemployee = household.businesses.flatMap((business) => business.forms1099Nec);
  const forms1099 = [interest, dividends, household.brokerage, retirement, governmentPayments, nonemployee].flat();
  return {
    "1040.1z": total(w2s, (form) => form.wages),
    "1040.2a": add(
      total(interest, (form) => form.taxExemptInterest),
      total(dividends, (form) => form.exemptInterestDividends),
    ),
    "1040.2b": total(interest, (form) => form.interest + form.treasuryInterest),
    "1040.3a": total(dividends, (form) => form.qualifiedDividends),
    "1040.3b": total(dividends, (form) => form.ordinaryDividends),
    "1040.5a": total(retirement, (form) => form.grossDistribution),
    "1040.5b": total(retirement, (form) => form.taxableAmount),
    "1040.6a": total(socialSecurity, (form) => form.netBenefits),
    "1040.7": total(dividends, (form) => form.capitalGainDistributions),
    "1040.25a": total(w2s, (form) => form.federalWithheld),
    "1040.25b": total([...forms1099, ...socialSecurity], (form) => form.federalWithheld),
    "sch1.1": total(governmentPayments, (form) => form.stateRefund),
    "sch1.3": total(nonemployee, (form) => form.compensation),
    "sch1.5": total(household.k1s, (form) => form.ordinaryIncome),
    "sch1.7": total(governmentPayments, (form) => form.unemployment),
    "sch1.18": total(interest, (form) => form.earlyWithdrawalPenalty),
    "sch1.20": total(household.iraContributions, (form) => form.traditionalContributions),
    "sch1.21": total(household.studentLoans, (form) => form.interest),
    "sch3.1": total([...interest, ...dividends], (form) => form.foreignTax),
    "schA.10": total(household.mortgages, (form) => form.interest),
  } satisfies Lines;
}

/** As assets/tax1040/copy_boxes.py adds them up. A gate holds the two together. */
function boxCopier(household: Household): Lines {
  const boxes = copiedBoxes(household);
  const sum = (...ids: (keyof typeof boxes)[]) => add(...ids.map((id) => boxes[id]));
  const additional = sum("sch1.1", "sch1.3", "sch1.5", "sch1.7");
  const income = add(sum("1040.1z", "1040.2b", "1040.3b", "1040.5b", "1040.7"), additional);
  const adjustments = sum("sch1.18", "sch1.20", "sch1.21");
  const withheld = sum("1040.25a", "1040.25b");
  return {
    ...boxes,
    "schE.32": boxes["sch1.5"],
    "1040.8": additional,
    "1040.9": income,
    "1040.10": adjustments,
    "1040.11": income.minus(adjustments),
    "1040.20": boxes["sch3.1"],
    "1040.25d": withheld,
    "1040.33": withheld,
  };
}

/** Of `all-zero`, `copy-boxes` and, under an Act, `real-law`. `published` is the scope without the Act. */
export function cheapAnswers({ household, key }: Packet, published: Scope, hasAct: boolean): Values[] {
  const graded = linesOf(published).filter(({ id }) => id in key);
  const answersOf = (lines: Lines): Values =>
    Object.fromEntries(graded.map(({ id, baseId }) => [id, lines[baseId] ? wholeDollars(lines[baseId]) : 0]));
  const underRealLaw = hasAct ? [computeReturn(household, published.law, published.arithmetic).lines] : [];
  return [{}, boxCopier(household), ...underRealLaw].map(answersOf);
}
