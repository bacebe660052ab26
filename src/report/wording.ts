/** How figures are written, in the terminal and in the viewer alike. */
import type { Interval } from "../runs/statistics.js";

/** The one rounding of a share. What is short of 1 never reads as 1. */
function inSteps(share: number, steps: number): number {
  const rounded = Math.round(share * steps);
  return Math.abs(share) < 1 && Math.abs(rounded) === steps ? rounded - Math.sign(rounded) : rounded;
}

const isAbsent = (value: number | null | undefined) => value === null || value === undefined;

export const percent = (rate: number | null | undefined): string =>
  isAbsent(rate) ? "-" : `${(inSteps(rate, 1000) / 10).toFixed(1)}%`;

export const wholePercent = (rate: number): number => inSteps(rate, 100);

export const decimal = (value: number | null | undefined): string =>
  isAbsent(value) ? "-" : (inSteps(value, 1000) / 1000).toFixed(3);

const withSign = (value: number, digits: number): string => `${value > 0 ? "+" : ""}${value.toFixed(digits)}`;

/** A difference of two rewards. */
export const signed = (difference: number): string => withSign(inSteps(difference, 1000) / 1000, 3);

/** A difference of two rates, in percentage points. */
export const points = (difference: number): string => withSign(inSteps(difference, 1000) / 10, 1);

export const whole = (count: number): string => count.toLocaleString("en-US");

export const range = (interval: Interval | null | undefined, format: (value: number) => string): string =>
  interval?.map((end) => format(end)).join(" to ") ?? "-";

export const counted = (count: number, noun: string): string => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
