/** Prints a corpus's packets, in its own mix of layouts. */
import type { Random } from "../../../core/random.js";
import { LAYOUTS, type Layout, renderPacket } from "../../../tax/documents/index.js";
import { hasVariant } from "../task-id.js";
import type { Packet } from "./draw.js";
import { hasShippedHouseholds, type Recipe, randomFor, VISIBLE } from "./recipe.js";

export interface PrintedPacket extends Packet {
  /** Texts by path. */
  readonly files: ReadonlyMap<string, string>;
}

const MAX_WEIGHT = 6;

type Mix = readonly (readonly [Layout, weight: number])[];

/** The shipped corpus uses all layouts alike. Any other has two or three for each form, in its own proportions. */
function mixOf(recipe: Recipe, kind: string): Mix {
  if (hasShippedHouseholds(recipe)) return LAYOUTS.map((layout) => [layout, 1]);
  const random = randomFor(recipe, "mix", kind);
  return random.sample(LAYOUTS, random.int(2, LAYOUTS.length)).map((layout) => [layout, random.int(1, MAX_WEIGHT)]);
}

/** The visible pool is printed first, and shows each layout before it repeats one. Other sets use only those shown. */
function stationery(recipe: Recipe): (kind: string, visible: boolean, random: Random) => Layout {
  const stock = new Map<string, { readonly mix: Mix; shown: number }>();
  return (kind, visible, random) => {
    const entry = stock.get(kind) ?? { mix: mixOf(recipe, kind), shown: 0 };
    stock.set(kind, entry);
    const [unshown] = entry.mix[entry.shown] ?? [];
    if (!visible || !unshown) return random.weighted(entry.mix.slice(0, Math.max(1, entry.shown)));
    entry.shown++;
    return unshown;
  };
}

/** `packets` starts with the visible pool. */
export function renderPackets(recipe: Recipe, packets: readonly Packet[]): PrintedPacket[] {
  const choose = stationery(recipe);
  const { year } = recipe;
  const wide = hasVariant(recipe.variants, "wide");
  const messy = hasVariant(recipe.variants, "messy");
  return packets.map((packet) => {
    const { set, draw, household } = packet;
    const layouts = randomFor(recipe, "layouts", draw);
    const layoutOf = (kind: string) => choose(kind, set === VISIBLE, layouts);
    const files = renderPacket(household, {
      year,
      wide,
      random: randomFor(recipe, "identities", draw),
      messy,
      layoutOf,
    });
    return { ...packet, files };
  });
}
