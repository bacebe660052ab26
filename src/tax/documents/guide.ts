import { RELATIONSHIPS, RESIDENCES } from "../household/index.js";
import type { Scope } from "../scope.js";
import { STATUS_NAMES } from "./meta.js";

const quoted = (words: readonly string[]): string => words.map((word) => `\`${word}\``).join(", ");

const WIDE_FIELDS = `
| \`has_ssn\` | Whether the person has a Social Security number that is valid for work |
| \`disability_income\` | For a filer who retired on permanent and total disability, the taxable disability income, which the documents include |
| \`claimed\` | False for a qualifying child whom the filers do not claim as a dependent |
| \`form_8332\` | \`given\` if the filers released the child to the other parent, \`received\` if that parent released the child to them |
| \`modified_agi\` | Of a dependent who must file a return, and otherwise zero |
| \`apart_last_six_months\` | For a separate filer. \`lived_with_spouse\` says whether they did so at any time in the year. |
| \`residence\` | ${quoted(RESIDENCES)}: whose poverty line applies |`;

const SCHEDULE_1A_PAPERS = `
- The tips in box 7 of Form W-2 are qualified exactly when box 14 gives a Treasury tipped occupation code. Box 1 includes them.
- Only a pay statement shows qualified overtime. Of overtime pay, only the premium of half the regular rate qualifies.`;

const WIDE_PAPERS = `
- A Form 1099-K that names a business under "Doing business as" is its income. One that names none is not income. A Form 1099-MISC that names a property reports its rents.
- Where Form 1099-B leaves out the basis of a noncovered lot, a cost basis record gives it under the same description. Box 2 is given for a lot acquired on various dates.
- A home office, SEP contribution or health premium belongs to the business that its paper names, and is not in the books.`;

/** How to read a packet, for SPEC.md. */
export const packetGuide = ({
  law,
  wide,
}: Scope): string => `A packet is one household's folder: \`instructions.txt\`, \`meta.json\` and \`documents/*.txt\`, all in ASCII.
Every kind of form and layout that a graded packet has also occurs in the visible pool, and a box that is empty in all of the pool is empty in every graded packet.

| Field of meta.json | Meaning |
|---|---|
| \`filing_status\` | ${quoted(Object.values(STATUS_NAMES))} |
| \`taxpayer\`, \`spouse\`, \`dependents\` | The people. \`spouse\` is null except on a joint return. No two share a name, or the last four digits of a \`tin\`. |
| \`relationship\` | ${quoted(RELATIONSHIPS)}. An \`other\` dependent is not a relative who could be a qualifying child. |
| \`prior_aotc_years\` | Earlier years for which the American opportunity credit was claimed for this person |
| \`lived_with_spouse\`, \`spouse_itemizes\` | For a separate filer, and otherwise null |
| \`itemized_last_year\` | Whether last year's return itemized |${wide ? WIDE_FIELDS : ""}

- ${wide ? "No" : "No filer owes the tax on a child's unearned income (Form 8615), and no"} scholarship is taxable.
- A document belongs to the person whom it names. Letter case does not matter.
- An amount that is blank or left out is zero. One in parentheses is negative.
- Form 1099-NEC is income of the sole proprietorship named under "Doing business as". The books list only the other receipts.
- Nothing in box 14 of Form W-2 is a tax. No distribution on Form 1099-DIV or Schedule K-1 exceeds basis.
- Form 1099-B leaves out box 2: the holding period follows from the dates. Box 1e is not adjusted for box 1g.
- A Schedule K-1 says whether its owner materially participates. If not, its box 1 is passive.${law.schedule1A ? SCHEDULE_1A_PAPERS : ""}${wide ? WIDE_PAPERS : ""}`;
