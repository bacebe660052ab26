import { RELATIONSHIPS } from "../household/index.js";
import { STATUS_NAMES } from "./meta.js";

const quoted = (words: readonly string[]): string => words.map((word) => `\`${word}\``).join(", ");

/** How to read a packet, for SPEC.md. */
export const PACKET_GUIDE = `A packet is one household's folder: \`instructions.txt\`, \`meta.json\` and \`documents/*.txt\`, all in ASCII.
Every kind of form and layout that a graded packet has also occurs in the visible pool, and a box that is empty in all of the pool is empty in every graded packet.

| Field of meta.json | Meaning |
|---|---|
| \`filing_status\` | ${quoted(Object.values(STATUS_NAMES))} |
| \`taxpayer\`, \`spouse\`, \`dependents\` | The people. \`spouse\` is null except on a joint return. No two share a name, or the last four digits of a \`tin\`. |
| \`relationship\` | ${quoted(RELATIONSHIPS)}. An \`other\` dependent is not a relative who could be a qualifying child. |
| \`prior_aotc_years\` | Earlier years for which the American opportunity credit was claimed for this person |
| \`lived_with_spouse\`, \`spouse_itemizes\` | For a separate filer, and otherwise null |
| \`itemized_last_year\` | Whether last year's return itemized |

- No filer owes the tax on a child's unearned income (Form 8615), and no scholarship is taxable.
- A document belongs to the person whom it names. Letter case does not matter.
- An amount that is blank or left out is zero. One in parentheses is negative.
- Form 1099-NEC is income of the sole proprietorship named under "Doing business as". The books list only the other receipts.
- Nothing in box 14 of Form W-2 is a tax. No distribution on Form 1099-DIV or Schedule K-1 exceeds basis.
- Form 1099-B leaves out box 2: the holding period follows from the dates. Box 1e is not adjusted for box 1g.
- A Schedule K-1 says whether its owner materially participates. If not, its box 1 is passive.`;
