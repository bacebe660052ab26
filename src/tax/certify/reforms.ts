/** A changed law, in the terms of each outside calculator. Only what differs from the published law is sent: the rest is their own. */
import { isDeepStrictEqual } from "node:util";
import { toDollars } from "../amount.js";
import { FILING_STATUSES, type FilingStatus } from "../household/index.js";
import { figureAt } from "../law/act.js";
import type { AmendableId } from "../law/amendable.js";
import { type Law, publishedLaw } from "../law/index.js";
import { variesByStatus } from "../law/provision.js";

export type Reform = readonly (readonly [parameter: string, value: unknown])[];

/** `#` stands for the number of a list's entry, from 1, and `@` for its index, from 0. */
interface Names {
  /** A figure that varies by status is one parameter with five values. So is a list, if the name has no `#`. */
  readonly taxcalc: readonly string[];
  /** Under `gov.irs`. Where a figure varies by status, the status follows the name. */
  readonly policyengine: readonly string[];
}

const names = (taxcalc: string, policyengine: string): Names => ({
  taxcalc: taxcalc.split(" "),
  policyengine: policyengine.split(" "),
});

const PARAMETERS: Readonly<Record<AmendableId, Names>> = {
  ordinaryRates: names("II_rt#", "income.bracket.rates.#"),
  bracketTops: names("II_brk#", "income.bracket.thresholds.#"),
  gainRates: names("CG_rt# AMT_CG_rt#", "capital_gains.rates.#"),
  gainBracketTops: names("CG_brk# AMT_CG_brk#", "capital_gains.thresholds.#"),
  capitalLossLimit: names("Capital_loss_limitation", "capital_gains.loss_limit ald.loss.capital.max"),
  benefitsBase: names("SS_thd1", "social_security.taxability.threshold.base.main"),
  benefitsAdjustedBase: names("SS_thd2", "social_security.taxability.threshold.adjusted_base.main"),
  standardDeduction: names("STD", "deductions.standard.amount"),
  agedOrBlindAddition: names("STD_Aged", "deductions.standard.aged_or_blind.amount"),
  medicalFloorRate: names("ID_Medical_frt", "deductions.itemized.medical.floor"),
  saltCap: names("ID_AllTaxes_c", "deductions.itemized.salt_and_real_estate.cap"),
  qbiRate: names("PT_qbid_rt", "deductions.qbi.max.rate deductions.qbi.max.reit_ptp_rate"),
  childCredit: names("CTC_c", "credits.ctc.amount.base[0].amount"),
  otherDependentCredit: names("ODC_c", "credits.ctc.amount.adult_dependent"),
  childCreditStart: names("CTC_ps", "credits.ctc.phase_out.threshold"),
  refundableChildCredit: names("ACTC_c", "credits.ctc.refundable.individual_max"),
  refundableChildCreditRate: names("ACTC_rt", "credits.ctc.refundable.phase_in.rate"),
  eicMaximums: names("EITC_c", "credits.eitc.max[@].amount"),
  additionalMedicareThreshold: names("AMEDT_ec", "payroll.medicare.additional.exclusion"),
  niitRate: names("NIIT_rt", "investment.net_investment_income_tax.rate"),
  niitThreshold: names("NIIT_thd", "investment.net_investment_income_tax.threshold"),
};

const POLICYENGINE_STATUSES: Readonly<Record<FilingStatus, string>> = {
  single: "SINGLE",
  joint: "JOINT",
  separate: "SEPARATE",
  head: "HEAD_OF_HOUSEHOLD",
  surviving: "SURVIVING_SPOUSE",
};

const PROVISIONS = Object.keys(PARAMETERS) as AmendableId[];

const numbered = (name: string, entry = 0): string => name.replace("#", `${entry + 1}`).replace("@", `${entry}`);

/** A provision's figures: a row for each entry of its list, holding one value or one for each status. */
function rowsOf(law: Law, provision: AmendableId): number[][] {
  const { columns = [""], value } = law[provision];
  const statuses = variesByStatus(value) ? FILING_STATUSES : [undefined];
  return columns.map((_, entry) => statuses.map((status) => toDollars(figureAt(law, { provision, status, entry }))));
}

function taxcalcParameters(law: Law): Reform {
  return PROVISIONS.flatMap((provision) => {
    const values = rowsOf(law, provision).map((row) => (row.length > 1 ? row : row[0]));
    return PARAMETERS[provision].taxcalc.flatMap((name): Reform => {
      if (name.includes("#")) return values.map((value, entry) => [numbered(name, entry), value]);
      return [[name, values.length > 1 ? values : values[0]]];
    });
  });
}

function policyengineParameters(law: Law): Reform {
  return PROVISIONS.flatMap((provision) =>
    rowsOf(law, provision).flatMap((row, entry) =>
      PARAMETERS[provision].policyengine.flatMap((name): Reform => {
        const path = `gov.irs.${numbered(name, entry)}`;
        if (row.length === 1) return [[path, row[0]]];
        return FILING_STATUSES.map((status, index) => [`${path}.${POLICYENGINE_STATUSES[status]}`, row[index]]);
      }),
    ),
  );
}

const changesIn =
  (parameters: (law: Law) => Reform) =>
  (law: Law): Reform => {
    const current = new Map(parameters(publishedLaw(law.year)));
    return parameters(law).filter(([name, value]) => !isDeepStrictEqual(value, current.get(name)));
  };

export const taxcalcReform = changesIn(taxcalcParameters);
export const policyengineReform = changesIn(policyengineParameters);
