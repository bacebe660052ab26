export { counted, decimal, percent, points, range, signed, whole, wholePercent } from "../src/report/wording.js";

export const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 }).format;

export const dateAndTime = (iso: string): string =>
  new Date(iso).toLocaleString(undefined, { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" });

/** As a CSS length. */
export const along = (share: number): string => `${100 * share}%`;

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
