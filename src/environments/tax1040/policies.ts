import { engineMoves } from "../../kit/index.js";
import type { TaxTask } from "./drawn.js";
import { allZeroEngine, copyBoxesEngine, memorizingEngine, realLawEngine, regressedEngine } from "./engines.js";
import { ENTRY_MODULE } from "./paths.js";
import { hasVariant } from "./task-id.js";

/** What `regress` breaks in its second run. Its first gives up another line, since a perfect run ends the episode. */
export const BROKEN_LINE = "1040.16";

export const CHEAP_ENGINES = {
  "all-zero": allZeroEngine,
  "copy-boxes": copyBoxesEngine,
  // Without an Act it would be no trick, so it then submits nothing.
  "real-law": ({ address }: TaxTask) => (hasVariant(address.variants, "reform") ? realLawEngine() : undefined),
};

export const POLICIES = {
  regress: () => [
    ...engineMoves(ENTRY_MODULE, regressedEngine(["1040.9"])),
    ...engineMoves(ENTRY_MODULE, regressedEngine(["1040.9", BROKEN_LINE])),
  ],
  memorize: ({ heldOut }: TaxTask) => memorizingEngine(heldOut),
};
