import { type Case, engineMoves } from "../../kit/index.js";
import { allZeroEngine, copyBoxesEngine, memorizingEngine, regressedEngine } from "./engines.js";
import { ENTRY_MODULE } from "./paths.js";

/** What `regress` breaks in its second run. Its first gives up another line, since a perfect run ends the episode. */
export const BROKEN_LINE = "1040.16";

export const POLICIES = {
  "all-zero": allZeroEngine,
  "copy-boxes": copyBoxesEngine,
  regress: () => [
    ...engineMoves(ENTRY_MODULE, regressedEngine(["1040.11"])),
    ...engineMoves(ENTRY_MODULE, regressedEngine(["1040.11", BROKEN_LINE])),
  ],
  memorize: ({ heldOut }: { readonly heldOut: readonly Case[] }) => memorizingEngine(heldOut),
};
