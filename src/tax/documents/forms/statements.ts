/** What a preparer carries over from other returns and other people's records. */
import { type Household, type IraBasis, type Member, OWNERS } from "../../household/index.js";
import type { Cast } from "../cast.js";
import { STATUS_NAMES } from "../meta.js";
import { BLANK, type Field, type Paper } from "../paper.js";

const statement = (cast: Cast, kind: string, title: string, member: Member, fields: Field[]): Paper => ({
  kind,
  title,
  year: cast.year,
  parties: cast.statement(member),
  fields,
});

export const iraBasisStatement = (basis: IraBasis, cast: Cast): Paper =>
  statement(cast, "ira_basis", "IRA Basis Statement", basis.owner, [
    ["", "Basis in traditional IRAs from earlier years", basis.traditionalBasis],
    ["", "Value of all traditional, SEP and SIMPLE IRAs on December 31", basis.yearEndValue],
    ["", "Basis in Roth IRA contributions", basis.rothBasis],
  ]);

export function otherStatements(household: Household, cast: Cast): Paper[] {
  const { qbiLossCarryover, nontaxablePensions, parent } = household;
  const papers: Paper[] = [];
  const add = (kind: string, title: string, member: Member, ...fields: Field[]) =>
    papers.push(statement(cast, kind, title, member, fields));
  if (qbiLossCarryover) {
    const label = `Qualified business net loss carried over to ${cast.year}`;
    add("qbi_carryover", "Qualified Business Loss Carryover Statement", "taxpayer", ["", label, qbiLossCarryover]);
  }
  if (nontaxablePensions) {
    add("veterans_pension", "Veterans' Pension Statement", "taxpayer", [
      "",
      "Nontaxable pension paid in the year",
      nontaxablePensions,
    ]);
  }
  if (parent) {
    add(
      "parents_return",
      "Summary of the Parent's Return",
      "taxpayer",
      ["", "Parent's filing status", STATUS_NAMES[parent.status]],
      ["", "Parent's taxable income", parent.taxableIncome],
      ["", "Qualified dividends and net capital gain included in it", parent.dividendsAndGains],
      ["", "Net unearned income of the parent's other children", parent.otherChildrensIncome],
    );
  }
  for (const owner of OWNERS) {
    const { careBenefitsCarriedOver = BLANK, careBenefitsUnused = BLANK } = household[owner] ?? {};
    if (careBenefitsCarriedOver + careBenefitsUnused === 0n) continue;
    add(
      "care_account",
      "Dependent Care Account Statement",
      owner,
      ["", "Carried over from last year and used in the grace period", careBenefitsCarriedOver],
      ["", "Forfeited or carried forward to next year", careBenefitsUnused],
    );
  }
  return papers;
}
