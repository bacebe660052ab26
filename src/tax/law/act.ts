import { required } from "../../core/errors.js";
import { Amount } from "../amount.js";
import type { FilingStatus } from "../household/index.js";
import type { AmendableId } from "./amendable.js";
import type { Law } from "./index.js";
import { type ByStatus, type Provision, variesByStatus } from "./provision.js";

/** Which figure of a provision: a status where it varies by status, an entry (from 0) where it is a list. */
export interface Target {
  readonly provision: AmendableId;
  readonly status?: FilingStatus | undefined;
  readonly entry?: number | undefined;
}

/** One sentence of a statute. */
export interface Amendment extends Target {
  readonly from: Amount;
  readonly to: Amount;
  /** The statute gives either the new figure or its difference from the old one. */
  readonly wording: "figure" | "difference";
}

/** A fictitious change of the law. */
export interface Act {
  readonly title: string;
  readonly amendments: readonly Amendment[];
}

type Row = Amount | readonly Amount[];
type Table = Row | ByStatus<Row>;

const rowOf = (table: Table, status: FilingStatus | undefined): Row =>
  variesByStatus(table) ? table[required(status, "filing status of an amendment")] : table;

export function figureAt(law: Law, { provision, status, entry }: Target): Amount {
  const row = rowOf(law[provision].value, status);
  return row instanceof Amount ? row : required(row[required(entry, "entry of an amendment")], "figure to amend");
}

function amended(table: Table, { status, entry, to }: Amendment): Table {
  const row = rowOf(table, status);
  const newRow = row instanceof Amount ? to : row.with(required(entry, "entry of an amendment"), to);
  return status && variesByStatus(table) ? { ...table, [status]: newRow } : newRow;
}

export function applyAct(law: Law, act: Act): Law {
  const changed: Partial<Record<AmendableId, Provision<Table>>> = {};
  for (const amendment of act.amendments) {
    const original: Provision<Table> = law[amendment.provision];
    const value = amended((changed[amendment.provision] ?? original).value, amendment);
    changed[amendment.provision] = { ...original, cite: `${original.cite}; as amended by the ${act.title}`, value };
  }
  return { ...law, ...changed } as Law;
}
