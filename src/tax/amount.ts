import { abs, awayFromZero, halfAway, type Rounding } from "../core/money.js";

const CENTS_PER_DOLLAR = 100n;
const FLOAT_STEPS = 1_000_000_000n;

function gcd(first: bigint, second: bigint): bigint {
  let a = first;
  let b = second;
  while (b !== 0n) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

/** An exact fraction: a number of dollars, a rate or a ratio. Phase-outs divide, so cents alone would not be exact. */
export class Amount {
  /** Stored, since most amounts of most returns are zero and nearly every step asks. */
  readonly isZero: boolean;

  /** The denominator is positive. */
  constructor(
    readonly numerator: bigint,
    readonly denominator: bigint,
  ) {
    this.isZero = numerator === 0n;
  }

  get isPositive(): boolean {
    return this.numerator > 0n;
  }

  get isNegative(): boolean {
    return this.numerator < 0n;
  }

  negated(): Amount {
    return this.isZero ? this : new Amount(-this.numerator, this.denominator);
  }

  plus(other: Amount): Amount {
    if (other.isZero) return this;
    if (this.isZero) return other;
    if (this.denominator === other.denominator) return new Amount(this.numerator + other.numerator, this.denominator);
    const shared = gcd(this.denominator, other.denominator);
    const scale = other.denominator / shared;
    return new Amount(this.numerator * scale + other.numerator * (this.denominator / shared), this.denominator * scale);
  }

  minus(other: Amount): Amount {
    if (other.isZero) return this;
    if (this.denominator === other.denominator) return new Amount(this.numerator - other.numerator, this.denominator);
    return this.plus(other.negated());
  }

  times(other: Amount): Amount {
    if (this.isZero || other.isZero) return ZERO;
    return new Amount(this.numerator * other.numerator, this.denominator * other.denominator);
  }

  /** The divisor is positive. */
  over(divisor: Amount): Amount {
    if (!divisor.isPositive) throw new Error("internal error: division by an amount that is not positive");
    const numerator = this.numerator * divisor.denominator;
    const denominator = this.denominator * divisor.numerator;
    const shared = gcd(abs(numerator), denominator);
    return new Amount(numerator / shared, denominator / shared);
  }

  exceeds(other: Amount): boolean {
    if (this.denominator === other.denominator || this.isZero || other.isZero) return this.numerator > other.numerator;
    return this.numerator * other.denominator > other.numerator * this.denominator;
  }

  /** To a multiple of `step`. */
  rounded(step: Amount, rounding: Rounding): Amount {
    const steps = rounding(this.numerator * step.denominator, this.denominator * step.numerator);
    return new Amount(steps * step.numerator, step.denominator);
  }
}

export const ZERO = new Amount(0n, CENTS_PER_DOLLAR);

/** A box that a household leaves out is zero. */
export const cents = (value = 0n): Amount => (value === 0n ? ZERO : new Amount(value, CENTS_PER_DOLLAR));
export const usd = (dollars: number): Amount => cents(BigInt(dollars) * CENTS_PER_DOLLAR);
export const whole = (count: number): Amount => new Amount(BigInt(count), 1n);
export const basisPoints = (points: number): Amount => whole(points).over(whole(10_000));

export const ONE = whole(1);
export const HALF = new Amount(1n, 2n);

export const lesser = (a: Amount, b: Amount): Amount => (a.exceeds(b) ? b : a);
export const greater = (a: Amount, b: Amount): Amount => (b.exceeds(a) ? b : a);
export const notBelowZero = (amount: Amount): Amount => (amount.isNegative ? ZERO : amount);

/** The forms' "subtract; if zero or less, enter -0-". */
export const excess = (amount: Amount, floor: Amount): Amount => (amount.exceeds(floor) ? amount.minus(floor) : ZERO);

/** A loss as a positive amount, and zero for a gain. */
export const lossIn = (amount: Amount): Amount => (amount.isNegative ? amount.negated() : ZERO);

/** `part` as a ratio of `all`, and zero if there is nothing to share. */
export const ratio = (part: Amount, all: Amount): Amount => (part.isZero || all.isZero ? ZERO : part.over(all));

/** How far `income` has come through a phase-out, from 0 to 1. */
export const phasedOut = (income: Amount, start: Amount, range: Amount): Amount =>
  lesser(ratio(excess(income, start), range), ONE);

/** How many steps, "or fraction thereof", an amount makes. */
export const stepsIn = (amount: Amount, step: Amount): Amount => ratio(amount, step).rounded(ONE, awayFromZero);

export function add(...amounts: readonly Amount[]): Amount {
  let sum = ZERO;
  for (const amount of amounts) sum = sum.plus(amount);
  return sum;
}

/** Adds up one amount, or one box in cents, over some records. */
export function total<T>(records: readonly T[], pick: (record: T) => Amount | bigint | undefined): Amount {
  if (records.length === 0) return ZERO;
  let sum = ZERO;
  let boxes = 0n;
  for (const record of records) {
    const value = pick(record);
    if (typeof value === "bigint") boxes += value;
    else if (value) sum = sum.plus(value);
  }
  return boxes === 0n ? sum : sum.plus(cents(boxes));
}

/** As a line is reported: rounded half away from zero. */
export const wholeDollars = (amount: Amount): number =>
  amount.isZero ? 0 : Number(halfAway(amount.numerator, amount.denominator));

/** The unrounded value, for comparing with programs that use floating point. */
export const toDollars = (amount: Amount): number =>
  Number(halfAway(amount.numerator * FLOAT_STEPS, amount.denominator)) / Number(FLOAT_STEPS);

/** From 0 to 50. Near 0, a floating-point program may round the other way. */
export function centsFromHalfDollar({ numerator, denominator }: Amount): number {
  const pastDollar = new Amount(abs(numerator) % denominator, denominator);
  return Math.abs(toDollars(pastDollar.minus(HALF).times(whole(Number(CENTS_PER_DOLLAR)))));
}
