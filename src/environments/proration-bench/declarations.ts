import type { Declarations } from "../../kit/index.js";

/** Apart from the environment, so that help and flags need not load it. */
export const declared = {
  summary: "Work out a prorated invoice, or audit one, in one turn",
  selectors: {
    families: { help: "kinds of task, such as A,F, or steps of drills, such as days,tax", type: "names" },
    levels: { help: "levels, such as 1-3", type: "numbers" },
    billing_policy: {
      help: "one billing policy for every task: a preset, such as stripe, or a JSON file",
      type: "text",
      fromFlag: async (text, context) => (await import("./tasks/policy-flag.js")).policyFromFlag(text, context),
    },
  },
  variants: {
    drills: "one step of a bill, with its rule, in a few lines",
    policies: "each task has its own billing policy",
    compact: "the same tasks, with only the rules that their level and family can need",
    totals: "reviews of an output that shows only its totals",
  },
  limits: {},
} satisfies Partial<Declarations>;
