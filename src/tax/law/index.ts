import { InputError } from "../../core/errors.js";
import type { NEW_PROVISIONS } from "./2025/new-provisions.js";
import { LAW_2024 } from "./y2024.js";
import { LAW_2025 } from "./y2025.js";

/** A tax year, and every amount of its law that the forms use. A changed law is another value of this type. */
export type Law = Readonly<typeof LAW_2024 & Partial<typeof NEW_PROVISIONS>>;

const PUBLISHED: readonly Law[] = [LAW_2024, LAW_2025];

export const YEARS: readonly number[] = PUBLISHED.map(({ year }) => year);

/** The law of a year as it really stood. */
export function publishedLaw(year: number): Law {
  const law = PUBLISHED.find((each) => each.year === year);
  if (!law) throw new InputError(`there is no tax year ${year}: choose from ${YEARS.join(", ")}`);
  return law;
}
