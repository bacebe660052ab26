/** Whole-number arithmetic on checked safe integers. A task bills some 100,000 accounts, and `bigint` is too slow. */

/** Below this, a quotient never rounds up to the next whole number, so flooring it is exact. */
const LARGEST_PRODUCT = 2 ** 51;

function product(value: number, numerator: number): number {
  const result = value * numerator;
  if (Number.isInteger(result) && Math.abs(result) < LARGEST_PRODUCT) return result;
  throw new Error(`internal error: ${value} x ${numerator} is not a safe integer`);
}

const quotient = (size: number, denominator: number): number => Math.floor(size / denominator);

const withSignOf = (signed: number, size: number): number => (signed < 0 ? 0 - size : size);

/** `value` x `numerator` / `denominator`, with halves rounded away from zero. The denominator is positive. */
export function share(value: number, numerator: number, denominator: number): number {
  const doubled = product(value, 2 * numerator);
  return withSignOf(doubled, quotient(Math.abs(doubled) + denominator, 2 * denominator));
}

/** Like `share`, rounded toward zero. */
export function shareDown(value: number, numerator: number, denominator: number): number {
  const exact = product(value, numerator);
  return withSignOf(exact, quotient(Math.abs(exact), denominator));
}

/** Like `share`, rounded away from zero. */
export function shareUp(value: number, numerator: number, denominator: number): number {
  const exact = product(value, numerator);
  return withSignOf(exact, quotient(Math.abs(exact) + denominator - 1, denominator));
}

export const percentOf = (value: number, percent: number): number => share(value, percent, 100);

export const upToMultiple = (value: number, unit: number): number => shareUp(value, 1, unit) * unit;

export const downToMultiple = (value: number, unit: number): number => shareDown(value, 1, unit) * unit;

export const excess = (value: number, limit: number): number => Math.max(0, value - limit);

export function sumOf<T>(items: readonly T[], figure: (item: T) => number): number {
  let sum = 0;
  for (const item of items) sum += figure(item);
  return sum;
}

export const total = (values: readonly number[]): number => sumOf(values, (value) => value);
