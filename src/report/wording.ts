const withSign = (value: number, digits: number): string => `${value > 0 ? "+" : ""}${value.toFixed(digits)}`;

/** A difference of two rewards. */
export const signed = (difference: number): string => withSign(difference, 3);

/** A difference of two rates, in percentage points. */
export const points = (difference: number): string => withSign(100 * difference, 1);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
