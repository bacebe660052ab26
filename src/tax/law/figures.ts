import type { FilingStatus } from "../household/index.js";
import type { Law } from "./index.js";
import { type ByStatus, byStatus, type Provision, variesByStatus } from "./provision.js";

type Bare<Part> = Part extends Provision<infer Value> ? (Value extends ByStatus<infer Own> ? Own : Value) : Part;

/** The law as one filing status sees it: each provision's bare value. */
export type Figures = {
  readonly [Id in keyof Law]: Bare<Law[Id]>;
};

const cache = new WeakMap<Law, ByStatus<Figures>>();

function resolve({ year, ...provisions }: Law, status: FilingStatus): Figures {
  const entries = Object.entries(provisions).map(([id, { value }]) => [
    id,
    variesByStatus(value) ? value[status] : value,
  ]);
  return Object.fromEntries([["year", year], ...entries]) as Figures;
}

export function figuresFor(law: Law, status: FilingStatus): Figures {
  const figures = cache.get(law) ?? byStatus((each) => resolve(law, each));
  cache.set(law, figures);
  return figures[status];
}
