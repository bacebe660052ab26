import type { FilingStatus } from "../household/index.js";
import { type ByStatus, byStatus, variesByStatus } from "./provision.js";
import type { Law } from "./y2024.js";

/** The law as one filing status sees it: each provision's bare value. */
export type Figures = {
  readonly [Id in keyof Law]: Law[Id]["value"] extends ByStatus<infer Value> ? Value : Law[Id]["value"];
};

const cache = new WeakMap<Law, ByStatus<Figures>>();

function resolve(law: Law, status: FilingStatus): Figures {
  const entries = Object.entries(law).map(([id, { value }]) => [id, variesByStatus(value) ? value[status] : value]);
  return Object.fromEntries(entries) as Figures;
}

export function figuresFor(law: Law, status: FilingStatus): Figures {
  const figures = cache.get(law) ?? byStatus((each) => resolve(law, each));
  cache.set(law, figures);
  return figures[status];
}
