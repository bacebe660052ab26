/** How to read a client's folder, and what to assume where it is silent. */
import { assumptionsFor } from "../assumptions.js";
import type { Scope } from "../scope.js";

/** What a tidy packet takes as given, and a folder leaves to be worked out. Each is known by its first words. */
const REPLACED: readonly (readonly [RegExp, string])[] = [
  [/^The stated filing status is right\. /, ""],
  [
    /^Every listed dependent .*/,
    "Nobody else can claim a person on the intake form, or takes any credit for them. Those people are unmarried U.S. residents, and have no income that needs a return unless the form shows it. The filers claim everyone whom the law lets them, and take the best filing status that the facts and their stated wishes allow.",
  ],
  [
    /^A state tax refund is taxable .*/,
    "Last year's return is in the folder if a carryover or the taxable part of a state refund depends on it. Use the instructions' worksheets for both. Last year the filers had no unused credit and no deduction for sales tax, and paid no state estimated tax after the year's end.",
  ],
  [
    /Business and rental expenses are deductible as booked, apart from the limit on meals\./,
    "Rental expenses are deductible as booked. So are a business's, where its books have accounts, apart from the limit on meals. Where they only list money in and out, classify each row by its memo, and round each row.",
  ],
];

export function folderAssumptions(scope: Scope): string[] {
  const sentences = assumptionsFor(scope).map((sentence) =>
    sentence.replaceAll("the packet", "the folder").replace("Nobody married", "Nobody with such a policy married"),
  );
  for (const [pattern, replacement] of REPLACED) {
    const index = sentences.findIndex((sentence) => pattern.test(sentence));
    if (index < 0) throw new Error(`internal error: no assumption matches ${pattern}`);
    sentences[index] = sentences[index]?.replace(pattern, replacement) ?? "";
  }
  return sentences;
}

const READING = [
  "A document belongs to the person whom it names. An amount that is blank or left out is zero, and one in parentheses is negative.",
  "Papers with different numbers or references are different papers, even where their amounts are equal.",
  "A form marked CORRECTED replaces the one with the same account number. A Form W-2c amends the boxes that it lists, on the Form W-2 with the same control number.",
  'A Form 1099-NEC or 1099-K is income of the business named under "Doing business as". The books leave out the receipts that are on those forms.',
  "Nothing in box 14 of Form W-2 is a tax. No distribution on Form 1099-DIV or Schedule K-1 exceeds basis. No scholarship is taxable.",
  "The holding period on Form 1099-B follows from the dates, unless box 2 gives it. Box 1e is not adjusted for box 1g. Where it is empty, a cost basis record has it under the same description.",
  "A Schedule K-1 says whether its owner materially participates. If not, its box 1 is passive.",
];

const SCHEDULE_1A_READING =
  "The tips in box 7 of Form W-2 are qualified exactly when box 14 gives a Treasury tipped occupation code. Only a pay statement shows qualified overtime, of which only the premium of half the regular rate qualifies.";

const WIDE_READING =
  "A Form 1099-K that names no business is not income. A Form 1099-MISC that names a property reports its rents. A home office, SEP contribution or health premium belongs to the business that its paper names, and is not in the books.";

export const folderReading = ({ law, wide }: Scope): string[] => [
  ...READING,
  ...(law.schedule1A ? [SCHEDULE_1A_READING] : []),
  ...(wide ? [WIDE_READING] : []),
];
