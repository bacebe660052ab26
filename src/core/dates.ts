import { InputError } from "./errors.js";

export const MONTH_NAMES: readonly string[] =
  "January February March April May June July August September October November December".split(" ");

type DateParts = readonly [year: number, month: number, day: number];

/** 0 for a word that is no month, nor the start of one. */
const monthNumber = (word: string): number => MONTH_NAMES.findIndex((name) => name.toLowerCase().startsWith(word)) + 1;

function isReal([year, month, day]: DateParts): boolean {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}

/** Every way the text could be meant; 01/02/2024 has two. */
function readings(text: string): DateParts[] {
  const bare = text
    .toLowerCase()
    .replace(/[t ]00:00(:00(\.0+)?)?$/, "")
    .replace(/(?<=\d)(st|nd|rd|th)\b/, "")
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  const [first = "", second = "", third = "", ...extra] = bare.split(/[\s,./-]+/);
  const month = (part: string) => (/^[a-z]{3,}$/.test(part) ? monthNumber(part) : Number(part));
  if (extra.length > 0) return [];
  if (/^\d{4}$/.test(first)) return [[Number(first), month(second), Number(third)]];
  if (!/^\d{4}$/.test(third)) return [];
  return [
    [Number(third), month(first), Number(second)],
    [Number(third), month(second), Number(first)],
  ];
}

/** A date as people write it, as YYYY-MM-DD. Where day and month could be swapped, it refuses rather than guesses. */
export function readDate(text: string): string {
  // Every month has these days, so the commonest spelling needs no calendar.
  if (/^[12]\d{3}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])$/.test(text)) return text;
  const real = readings(text.trim()).filter(isReal);
  const [date, other] = new Set(real.map((parts) => parts.map((part) => String(part).padStart(2, "0")).join("-")));
  if (!date) throw new InputError(`${JSON.stringify(text)} is not a date: write it as YYYY-MM-DD`);
  if (other) throw new InputError(`${JSON.stringify(text)} could be ${date} or ${other}: write it as YYYY-MM-DD`);
  return date;
}
