import { sum } from "../../../src/core/money.js";
import type { Random } from "../../../src/core/random.js";
import type { Household } from "../../../src/tax/household/index.js";
import { read } from "./build.js";
import { CASES } from "./cases.js";

export const WORKED = CASES.map(({ given }) => read(given));
const TIED_TO_PEOPLE = ["dependents", "care", "tuition", "hsas"];

// These are refused in some combinations.
const isMixable = ({ claimedAsDependent, w2s }: Household) =>
  !claimedAsDependent && w2s.every((w2) => w2.dependentCareBenefits + w2.employerHsa === 0n);
const MIXABLE = WORKED.filter(isMixable);

const FOREIGN_TAX_LIMIT_CENTS = 30_000n;
const needsForm1116 = ({ interest, dividends }: Household) =>
  sum([...interest, ...dividends].map(({ foreignTax }) => foreignTax)) > FOREIGN_TAX_LIMIT_CENTS;

/** The people of one worked case with the documents of several: combinations that no chapter draws. */
export function mixed(random: Random): Household {
  const household: Record<string, unknown> = { ...random.pick(MIXABLE) };
  for (const donor of random.sample(MIXABLE, random.int(1, 12))) {
    const owner = household.spouse && random.chance(0.5) ? "spouse" : "taxpayer";
    for (const [name, records] of Object.entries(donor)) {
      if (!Array.isArray(records) || TIED_TO_PEOPLE.includes(name)) continue;
      household[name] = [...(household[name] as object[]), ...records.map((record) => ({ ...record, owner }))];
    }
  }
  const mixture = household as unknown as Household;
  return needsForm1116(mixture) ? mixed(random) : mixture;
}
