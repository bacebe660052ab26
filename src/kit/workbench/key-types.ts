/** What a key is, and when an engine's value matches it. */
export type Value = number | string;

/** By field. */
export type Values = Readonly<Record<string, Value>>;

export interface KeyType {
  /** One sentence that tells the agent what to return. */
  readonly rule: string;
  /** An engine's value in the form that keys have, or undefined if it is of the wrong type. */
  read(given: Value, field: string): Value | undefined;
  /** Text then never leaves the sandbox, and so does not count towards the size of a result. */
  readonly numbersOnly?: boolean;
  /** By default, they must be equal. */
  matches?(answer: Value, key: Value, field: string): boolean;
}

const roundHalfAway = (value: number): number => (value < 0 ? 0 - Math.round(-value) : Math.round(value) + 0);

export const KEY_TYPES = {
  dollars: {
    rule: "Values must be plain numbers, and are rounded to whole numbers, half away from zero.",
    numbersOnly: true,
    read: (given) => (typeof given === "number" ? roundHalfAway(given) : undefined),
  },
  cents: {
    rule: "Values must be plain whole numbers of the currency's minor unit, such as cents, and are not rounded.",
    numbersOnly: true,
    read: (given) => (typeof given === "number" ? given : undefined),
  },
  text: {
    rule: "Values must be strings, and must match exactly, apart from white space around them.",
    read: (given) => (typeof given === "string" ? given.trim() : undefined),
  },
} satisfies Record<string, KeyType>;

export type KeyTypeName = keyof typeof KEY_TYPES;

export function isRight(keyType: KeyType, answer: Value | null | undefined, key: Value, field: string): boolean {
  if (answer === null || answer === undefined) return false;
  return keyType.matches ? keyType.matches(answer, key, field) : answer === key;
}
