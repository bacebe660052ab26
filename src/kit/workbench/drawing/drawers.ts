import type { Packed } from "./pack.js";

/** How a worker thread finds an environment's drawing among the exports of its module. */
export const DRAW = Symbol.for("ledgergym.workbench.draw");

export interface Drawer<Secret = unknown> {
  readonly name: string;
  [DRAW](id: string): Promise<Packed<Secret>>;
}
