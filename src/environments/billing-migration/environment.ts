import { builtModule } from "../../core/package.js";
import type { WorkbenchEnvironment } from "../../kit/workbench/definition.js";
import { workbench } from "../../kit/workbench/workbench.js";
import { declared, identity } from "./declarations.js";
import { explain } from "./findings.js";
import { levelOf } from "./levels.js";
import type { Secret } from "./material.js";
import { oracleEngine } from "./oracle.js";
import { MOUNT_POINT } from "./paths.js";
import { promptOf } from "./prompt.js";

const engineWith = (behaviours: Secret): string => oracleEngine(behaviours.map(({ record }) => record));

export const billingMigration: WorkbenchEnvironment<Secret> = workbench<Secret>({
  ...identity,
  summary: declared.summary,
  limits: declared.limits,
  module: builtModule("environments/billing-migration/environment.js"),
  mountPoint: MOUNT_POINT,
  nouns: { case: "account", field: "invoice", whole: "account" },
  keyType: "cents",
  cpuSeconds: 60,
  // Counts by invoice number would tell in which periods a behaviour acts, which the history's sums do not.
  scoreboard: { byGroup: false, byField: false },
  prompt: (address) => promptOf(levelOf(address)),
  draw: async (address) => (await import("./material.js")).materialOf(address),
  oracle: ({ secret }) => engineWith(secret),
  staged: async (task) => (await import("./staged.js")).stagedSolution(task),
  policies: {
    documented: () => [{ tool: "run_engine", input: {} }],
    half: ({ secret }) => engineWith(secret.filter((_, index) => index % 2 === 0)),
  },
  cheapPolicies: ["documented"],
  explain,
  async *gates({ full }) {
    yield* (await import("./gates/index.js")).gates(billingMigration, full);
  },
});
