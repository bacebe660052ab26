import type { FilingStatus } from "../household/index.js";
import type { Law } from "./index.js";
import { type ByStatus, byStatus, isProvision, type Provision, variesByStatus } from "./provision.js";

type Bare<Part> =
  Part extends Provision<infer Value>
    ? Value extends ByStatus<infer Own>
      ? Own
      : Value
    : { readonly [Id in keyof Part]: Bare<Part[Id]> };

/** The law as one filing status sees it: each provision's bare value. */
export type Figures = Bare<Law>;

const cache = new WeakMap<Law, ByStatus<Figures>>();

function resolve(part: object | number, status: FilingStatus): unknown {
  if (typeof part === "number") return part;
  if (isProvision(part)) return variesByStatus(part.value) ? part.value[status] : part.value;
  return Object.fromEntries(Object.entries(part).map(([id, inner]) => [id, resolve(inner, status)]));
}

export function figuresFor(law: Law, status: FilingStatus): Figures {
  let figures = cache.get(law);
  if (!figures) {
    figures = byStatus((each) => resolve(law, each) as Figures);
    cache.set(law, figures);
  }
  return figures[status];
}
