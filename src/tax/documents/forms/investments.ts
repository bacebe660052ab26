import type { Form1099Div, Form1099Int, Household } from "../../household/index.js";
import type { Cast } from "../cast.js";
import { BLANK, type Paper } from "../paper.js";

export const BROKERS = ["Securities LLC", "Brokerage Inc", "Investments"];

export function form1099Int(form: Form1099Int, cast: Cast): Paper {
  return {
    kind: "1099_int",
    title: "Form 1099-INT Interest Income",
    year: cast.year,
    parties: cast.parties(cast.firm("Bank", "Credit Union", "Savings Bank"), form.owner),
    fields: [
      ["1", "Interest income", form.interest],
      ["2", "Early withdrawal penalty", form.earlyWithdrawalPenalty],
      ["3", "Interest on U.S. Savings Bonds and Treasury obligations", form.treasuryInterest],
      ["4", "Federal income tax withheld", form.federalWithheld],
      ["5", "Investment expenses", BLANK],
      ["6", "Foreign tax paid", form.foreignTax],
      ["7", "Foreign country or U.S. territory", form.foreignTax > 0n ? "Various" : ""],
      ["8", "Tax-exempt interest", form.taxExemptInterest],
      ["9", "Specified private activity bond interest", form.privateActivityInterest],
      ["10", "Market discount", form.marketDiscount ?? BLANK],
      ["11", "Bond premium", BLANK],
    ],
  };
}

export function form1099Div(form: Form1099Div, cast: Cast): Paper {
  return {
    kind: "1099_div",
    title: "Form 1099-DIV Dividends and Distributions",
    year: cast.year,
    parties: cast.parties(cast.firm("Funds", ...BROKERS), form.owner),
    fields: [
      ["1a", "Total ordinary dividends", form.ordinaryDividends],
      ["1b", "Qualified dividends", form.qualifiedDividends],
      ["2a", "Total capital gain distr.", form.capitalGainDistributions],
      ["2b", "Unrecap. Sec. 1250 gain", form.section1250Gain ?? BLANK],
      ["2d", "Collectibles (28%) gain", form.collectiblesGain ?? BLANK],
      ["3", "Nondividend distributions", cast.sometimes(5, 400)],
      ["4", "Federal income tax withheld", form.federalWithheld],
      ["5", "Section 199A dividends", form.section199aDividends],
      ["7", "Foreign tax paid", form.foreignTax],
      ["8", "Foreign country or U.S. possession", form.foreignTax > 0n ? "Various" : ""],
      ["12", "Exempt-interest dividends", form.exemptInterestDividends],
      ["13", "Specified private activity bond interest dividends", BLANK],
    ],
  };
}

export function lossCarryovers(household: Household, cast: Cast): Paper[] {
  const { shortTermLossCarryover, longTermLossCarryover } = household;
  if (shortTermLossCarryover === 0n && longTermLossCarryover === 0n) return [];
  return [
    {
      kind: "loss_carryover",
      title: "Capital Loss Carryover Statement",
      year: cast.year,
      parties: cast.statement("taxpayer"),
      fields: [
        ["", `Short-term capital loss carried over to ${cast.year}`, shortTermLossCarryover],
        ["", `Long-term capital loss carried over to ${cast.year}`, longTermLossCarryover],
      ],
    },
  ];
}
