import { MONTH_NAMES } from "../../core/dates.js";
import type { Cast } from "../documents/cast.js";
import type { Paper } from "../documents/paper.js";
import type { Member } from "../household/index.js";

/** Every letter has the same title and shape, so only its words tell whether it matters. */
export const letter = (cast: Cast, sender: string, to: Member, body: string): Paper => ({
  kind: "letter",
  title: "Letter",
  year: cast.year,
  parties: [
    ["", "From", sender],
    ["", "To", cast.person(to).name],
    ["", "Our reference", cast.number(8)],
  ],
  fields: [],
  note: body,
});

export const spokenDate = (year: number, month: number, day: number): string =>
  `${MONTH_NAMES[month - 1]} ${day}, ${year}`;

export const someDayIn = (year: number, { random }: Cast): string =>
  spokenDate(year, random.int(1, 12), random.int(2, 28));
