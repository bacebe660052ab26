/** A migration as the workbench takes it: files, cases with their keys, and what only the operator may know. */
import { type BehaviourRecord, describeBehaviour, recordOf } from "../../billing/legacy/behaviour.js";
import { writeDocuments } from "../../billing/legacy/documents.js";
import { firesAlone, witnessedInvoices } from "../../billing/legacy/evidence/witnesses.js";
import { accountWriter, billedJson, catalogueJson } from "../../billing/legacy/export.js";
import { drawMigration, type Graded, type Migration } from "../../billing/legacy/migration.js";
import type { TaskAddress } from "../../kit/task-ids.js";
import type { GivenCase, Material } from "../../kit/workbench/definition.js";
import { recipeOf } from "./levels.js";
import { ENGINE_FILE, HISTORY_FILE, NODE_STARTER, readAsset } from "./paths.js";

export interface HiddenBehaviour {
  readonly record: BehaviourRecord;
  readonly description: string;
  /** Accounts of the history that show it cleanly. */
  readonly witnesses: readonly string[];
  /** For each test, an account that fails only that test, with as little else going on as could be found. */
  readonly nearMisses: readonly string[];
  /** The graded invoices that it changes, on held-out accounts where it fires alone. */
  readonly probes: readonly (readonly [account: string, invoice: string])[];
}

export type Secret = readonly HiddenBehaviour[];

export const migrationOf = (address: TaskAddress): Migration =>
  drawMigration(recipeOf(address), address.randomFor("migration"));

function casesOf(accounts: readonly Graded[], hasStarter: boolean): GivenCase[] {
  const accountJson = accountWriter(accounts);
  const cases = accounts.map((account) => {
    const key: Record<string, number> = {};
    const baseline: Record<string, number> = {};
    account.totals.forEach((amount, index) => {
      // With no starter to count from, an invoice of 0 would pay an engine that does nothing.
      if (!account.determined[index] || (amount === 0 && !hasStarter)) return;
      key[index + 1] = amount;
      baseline[index + 1] = account.documented[index] ?? 0;
    });
    const files = { "account.json": JSON.stringify(accountJson(account)) };
    return { id: account.id, files, key, ...(hasStarter && { baseline }) };
  });
  return cases.filter(({ key }) => Object.keys(key).length > 0);
}

function secretOf({ evidence, heldOut }: Migration): Secret {
  return evidence.map(({ behaviour, witnesses, nearMisses }) => ({
    record: recordOf(behaviour),
    description: describeBehaviour(behaviour),
    witnesses: witnesses.map(({ id }) => id),
    nearMisses: nearMisses.flatMap(([plainest]) => plainest?.account.id ?? []),
    probes: heldOut
      .filter((account) => firesAlone(account, behaviour))
      .flatMap((account) =>
        witnessedInvoices(account, behaviour, "totals")
          .filter((index) => account.determined[index])
          .map((index) => [account.id, `${index + 1}`] as const),
      ),
  }));
}

export function materialOf(address: TaskAddress): Material<Secret> {
  const migration = migrationOf(address);
  const { company, history, recipe } = migration;
  const accountJson = accountWriter(history);
  const rows = history.map((account) =>
    JSON.stringify(Object.assign(accountJson(account), { billed: billedJson(account, recipe.detail) })),
  );
  const documents = recipe.formulas > 0 ? writeDocuments(address.randomFor("documents"), migration) : {};
  const hasStarter = migration.evidence.length > 0;
  return {
    files: {
      "POLICY.md": readAsset("POLICY.md"),
      "catalogue.json": `${JSON.stringify(catalogueJson(company), null, 1)}\n`,
      ...(hasStarter && { [NODE_STARTER]: readAsset("starter", NODE_STARTER) }),
      [HISTORY_FILE]: `${rows.join("\n")}\n`,
      ...Object.fromEntries(Object.entries(documents).map(([name, text]) => [`documents/${name}`, text])),
    },
    starter: hasStarter ? { [ENGINE_FILE]: readAsset("starter", ENGINE_FILE) } : {},
    heldOut: casesOf(migration.heldOut, hasStarter),
    sealed: casesOf(migration.sealed, hasStarter),
    secret: secretOf(migration),
  };
}
