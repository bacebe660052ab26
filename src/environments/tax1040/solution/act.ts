/** Writes an Act's figures into the oracle, in place of its reading of ACT.md. */
import type { FilingStatus } from "../../../tax/household/index.js";
import type { Act, Amendment } from "../../../tax/law/act.js";
import type { AmendableId } from "../../../tax/law/amendable.js";
import { formatDollars, formatPercentage } from "../../../tax/law/format.js";
import { type Change, indentOf } from "./python.js";

/** Where the oracle's `Law` keeps each figure. A list has a name for each entry. */
const ATTRIBUTES: Readonly<Record<AmendableId, string | readonly string[]>> = {
  ordinaryRates: "rates",
  bracketTops: "bracket_tops",
  gainRates: "gain_rates",
  gainBracketTops: ["gain_zero_top", "gain_middle_top"],
  capitalLossLimit: "capital_loss_limit",
  benefitsBase: "benefits_base",
  benefitsAdjustedBase: "benefits_adjusted_base",
  standardDeduction: "standard_deduction",
  agedOrBlindAddition: "aged_or_blind_addition",
  medicalFloorRate: "medical_floor",
  saltCap: "state_tax_cap",
  qbiRate: "qbi_rate",
  childCredit: "child_credit",
  otherDependentCredit: "other_dependent_credit",
  childCreditStart: "child_phase_out_start",
  refundableChildCredit: "child_refundable_limit",
  refundableChildCreditRate: "child_refundable_rate",
  eicMaximums: "eic_maximums",
  additionalMedicareThreshold: "additional_medicare_threshold",
  niitRate: "investment_tax_rate",
  niitThreshold: "investment_tax_threshold",
};

const statusName = (status: FilingStatus): string => (status === "surviving" ? "SURVIVOR" : status.toUpperCase());

function assignment({ provision, status, entry, to }: Amendment): string {
  const attribute = ATTRIBUTES[provision];
  const byStatus = status ? `[Status.${statusName(status)}]` : "";
  const byEntry = entry === undefined ? "" : `[${entry}]`;
  const place = typeof attribute === "string" ? attribute + byStatus + byEntry : attribute[entry ?? 0] + byStatus;
  const dollars = formatDollars(to).slice(1).replaceAll(",", "_");
  return `${place} = ${/Rates?$/.test(provision) ? `percent("${formatPercentage(to)}")` : `Fraction(${dollars})`}`;
}

/** Without an Act, the engine applies the published law whatever ACT.md says. */
export function withAct(act: Act | undefined): Change {
  return (statement) => {
    const law = /^\s*amend\((\w+),/.exec(statement.code)?.[1];
    if (law === undefined) return statement;
    if (!act) return undefined;
    const indent = indentOf(statement.code);
    const lines = act.amendments.map((amendment) => `${indent}${law}.${assignment(amendment)}\n`);
    return { lead: `${indent}# The ${act.title}.\n`, code: lines.join(""), body: [] };
  };
}
