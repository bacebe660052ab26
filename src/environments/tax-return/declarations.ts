import type { Declarations } from "../../core/declarations.js";
import { declareSelectors } from "../../kit/choices.js";

export const SELECTORS = {
  levels: { help: "from one W-2 to a dozen forms", label: "level", values: [1, 2, 3, 4, 5] },
  modes: { help: "what is asked", label: "mode", values: ["prepare", "audit"] },
  year: { help: "the tax year", values: [2024, 2025], default: 2025 },
} as const;

/** Apart from the environment, so that help and flags need not load it. */
export const declared = {
  summary: "Prepare or audit one tax return from a client's papers, in one turn",
  selectors: declareSelectors(SELECTORS),
  variants: {
    "open-book": "the year's figures are given",
    reform: "an Act amends the law for each task",
    pdf: "the papers are a PDF file",
    scan: "the papers are page images",
  },
  limits: {},
} satisfies Partial<Declarations>;
