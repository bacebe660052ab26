/** A billing policy in eight digits, for ids: each is the place of one option's value in `POLICY_OPTIONS`. */
import { type BillingPolicy, POLICY_OPTIONS, policyProblem } from "./billing-policy.js";

const OPTIONS: readonly [name: string, values: readonly string[]][] = Object.entries(POLICY_OPTIONS);

export const policyCode = (policy: BillingPolicy): string =>
  OPTIONS.map(([name, values]) => values.indexOf(Reflect.get(policy, name))).join("");

/** Undefined for a code that no valid policy has. */
export function policyOfCode(code: string): BillingPolicy | undefined {
  const chosen = OPTIONS.map(([name, values], place) => [name, values[Number(code[place])]]);
  if (code.length !== OPTIONS.length || chosen.some(([, value]) => value === undefined)) return undefined;
  const policy: BillingPolicy = Object.fromEntries(chosen);
  return policyProblem(policy) ? undefined : policy;
}
