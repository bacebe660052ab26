import { filePart, picturePart, singleTurn, textPart, z } from "../../src/kit/index.js";

/** Add two numbers. Any part of the definition can be replaced. */
export const sums = (changes: object = {}) =>
  singleTurn({
    name: "sums",
    selectors: {
      levels: { help: "digits", label: "level", values: [1, 2, 3] },
      base: { help: "the base of the numerals", values: [10, 16], default: 10 },
    },
    variants: { terse: "fewer words", loud: "capitals" },
    splitSizes: { test: 10 },
    draw: ({ random, chosen }) => ({ a: random.int(1, 10 ** chosen.level), b: random.int(1, 1e9) }),
    prompt: ({ a, b }) => `What is ${a} + ${b}?`,
    answer: z.strictObject({ sum: z.int() }),
    key: ({ a, b }) => ({ sum: a + b }),
    score: ({ sum }, { a, b }) => Number(sum === a + b),
    ...changes,
  });

export const PICTURE = Buffer.from("the bytes of a picture");
export const PAPER = Buffer.from("%PDF the bytes of a file");

export const picturedSums = () =>
  sums({ prompt: ({ a, b }) => [textPart(`${a} + ${b}`), picturePart(PICTURE), filePart("sum.pdf", PAPER)] });
