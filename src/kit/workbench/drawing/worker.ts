import { move, transferableSymbol, valueSymbol } from "piscina";
import { HostError, InputError } from "../../../core/errors.js";
import { builtModule } from "../../../core/package.js";
import { installResolveHook } from "../../../core/resolve-hook.js";
import { DRAW, type Drawer } from "./drawers.js";

export interface Order {
  readonly module: string;
  readonly name: string;
  readonly id: string;
}

/** An error loses its class between threads, so one meant for the user travels as a value. */
export interface Refused {
  readonly refused: string;
  readonly isInputError: boolean;
}

async function drawerOf({ module, name }: Order): Promise<Drawer> {
  if (!module.startsWith(builtModule(""))) installResolveHook();
  const exported: (Partial<Drawer> | undefined)[] = Object.values(await import(module));
  const drawer = exported.find((each): each is Drawer => each?.name === name && each[DRAW] !== undefined);
  if (!drawer) throw new HostError(`${name} gives ${module} as its module, which does not export it`);
  return drawer;
}

export default async function draw(order: Order): Promise<unknown> {
  try {
    const packed = await (await drawerOf(order))[DRAW](order.id);
    return move({ [transferableSymbol]: [packed.bytes.buffer], [valueSymbol]: packed });
  } catch (error) {
    if (!(error instanceof HostError || error instanceof InputError)) throw error;
    return { refused: error.message, isInputError: error instanceof InputError } satisfies Refused;
  }
}
