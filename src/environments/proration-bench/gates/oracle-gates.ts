import { readdirSync, readFileSync } from "node:fs";
import { type Bill, sameJson } from "../../../billing/bill.js";
import { factsOf } from "../../../billing/oracle/facts.js";
import { primaryBill } from "../../../billing/oracle/oracle.js";
import type { Scenario } from "../../../billing/scenario.js";
import { shadowBill } from "../../../billing/shadow/shadow.js";
import { packageFile } from "../../../core/package.js";
import type { Gate } from "../../../kit/index.js";
import { everyCase } from "../../../kit/index.js";

export interface Oracles {
  readonly primary: (scenario: Scenario) => Bill;
  readonly shadow: (scenario: Scenario) => Bill;
}

export const ORACLES: Oracles = { primary: (scenario) => primaryBill(factsOf(scenario)), shadow: shadowBill };

/** Model-worked from the rulebook, without either oracle. */
export interface CanonicalCase {
  readonly name: string;
  readonly rules: readonly string[];
  readonly scenario: Scenario;
  readonly expected: Bill;
}

export function canonicalCases(): CanonicalCase[] {
  const folder = "assets/proration/canonical";
  return readdirSync(packageFile(folder)).flatMap((file) =>
    JSON.parse(readFileSync(packageFile(folder, file), "utf8")),
  );
}

export function canonicalGate(oracles: Oracles): Gate {
  return everyCase(
    "canonical cases",
    "reproduced by both oracles",
    canonicalCases(),
    ({ name, scenario, expected }) => {
      const wrong = Object.entries(oracles).filter(([, bill]) => !sameJson(bill(scenario), expected));
      return wrong.length > 0 && `${wrong.map(([oracle]) => oracle).join(" and ")} missed "${name}"`;
    },
  );
}

export function agreementGate(name: string, scenarios: Iterable<Scenario>, { primary, shadow }: Oracles): Gate {
  return everyCase(
    name,
    "scenarios billed alike",
    scenarios,
    (scenario) => !sameJson(primary(scenario), shadow(scenario)) && JSON.stringify(scenario),
  );
}
