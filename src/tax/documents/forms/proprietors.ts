import type { Business, HomeOffice } from "../../household/index.js";
import type { Cast } from "../cast.js";
import type { Field, Paper } from "../paper.js";

function officeFields(office: HomeOffice): Field[] {
  const measures: Field[] = [
    ["", "Method", office.method === "simplified" ? "Simplified" : "Actual expenses (Form 8829)"],
    ["", "Office area, square feet", String(office.officeArea)],
    ["", "Home area, square feet", String(office.homeArea)],
  ];
  if (office.method === "simplified") return measures;
  return [
    ...measures,
    ["", "Whole home: mortgage interest (also on Form 1098)", office.mortgageInterest],
    ["", "Whole home: real estate taxes (also on a receipt)", office.realEstateTaxes],
    ["", "Whole home: rent, insurance, utilities and repairs", office.operatingExpenses],
    ["", "Whole home: basis of the building, without land", office.buildingBasis],
    ["", "Office alone: direct expenses", office.directExpenses],
    ["", "Carried over from last year: operating expenses", office.operatingCarryover],
    ["", "Carried over from last year: depreciation", office.depreciationCarryover],
  ];
}

/** What a proprietor keeps outside the books of the business that is called `name`. */
export function proprietorPapers(
  { owner, homeOffice, healthPremiums, sepContribution }: Business,
  name: string,
  cast: Cast,
): Paper[] {
  const paper = (kind: string, title: string, parties: Field[], fields: Field[]): Paper => ({
    kind,
    title,
    year: cast.year,
    parties: [...parties, ["", "Business name", name]],
    fields,
  });
  const papers: Paper[] = [];
  if (homeOffice)
    papers.push(paper("home_office", "Home Office Worksheet", cast.statement(owner), officeFields(homeOffice)));
  if (healthPremiums) {
    const parties = cast.receipt(cast.firm("Health Insurance"), "Policyholder", owner);
    papers.push(
      paper("health_premiums", "Health Insurance Premium Receipt", parties, [
        ["", "Premiums paid in the year", healthPremiums],
      ]),
    );
  }
  if (sepContribution) {
    const parties = cast.receipt(cast.firm("Trust Company"), "Participant", owner);
    papers.push(
      paper("sep_receipt", "SEP Contribution Receipt", parties, [["", "Contribution for the year", sepContribution]]),
    );
  }
  return papers;
}
