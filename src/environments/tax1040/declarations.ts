import type { Declarations } from "../../core/declarations.js";
import { WORKBENCH_LIMITS } from "../../kit/workbench/limits.js";

/** Apart from the environment, so that help and flags need not load it. */
export const declared = {
  summary: "Write a Form 1040 engine in a sandbox",
  selectors: {
    chapters: { help: "chapters, such as 1-3, with --variant fresh", type: "numbers" },
    year: { help: "tax year: 2024 (the default) or 2025", type: "number", calc: true },
  },
  variants: {
    fresh: "new households for each task",
    "open-book": "the year's figures are given",
    reform: "an Act amends the law for each task",
    filed: "the Tax Table and the EIC table apply",
    rounded: "as filed, in whole dollars that add up",
    wide: "the less common forms too",
    messy: "folders as clients bring them",
  },
  limits: WORKBENCH_LIMITS,
} satisfies Partial<Declarations>;
