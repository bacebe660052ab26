import type { Declarations } from "../../core/declarations.js";

/** Apart from the environment, so that help and flags need not load it. */
export const declared = {
  summary: "Work out a prorated invoice, or audit one, in one turn",
  selectors: {
    families: { help: "kinds of task, such as A,F", type: "names" },
    levels: { help: "levels, such as 1-3", type: "numbers" },
  },
  variants: { policies: "each task has its own billing policy" },
  limits: {},
} satisfies Partial<Declarations>;
