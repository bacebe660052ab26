import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { parseInput, wordInput } from "../../core/input.js";
import {
  type BillingPolicy,
  DEFAULT_POLICY,
  POLICY_OPTIONS,
  PRESETS,
  type Preset,
  policyProblem,
} from "../billing-policy.js";

export const presetName = wordInput(Object.keys(PRESETS) as Preset[]);
export const asOptions = (policy: unknown) => (typeof policy === "string" ? { preset: policy } : policy);

/** A preset's name, or options, which may start from a preset. */
export const policySchema = z.preprocess(
  asOptions,
  z
    .strictObject({
      preset: presetName,
      time_unit: wordInput(POLICY_OPTIONS.time_unit),
      divisor: wordInput(POLICY_OPTIONS.divisor),
      change_day: wordInput(POLICY_OPTIONS.change_day),
      credit_basis: wordInput(POLICY_OPTIONS.credit_basis),
      line_rounding: wordInput(POLICY_OPTIONS.line_rounding),
      tax_rounding: wordInput(POLICY_OPTIONS.tax_rounding),
      month_end: wordInput(POLICY_OPTIONS.month_end),
      downgrade_timing: wordInput(POLICY_OPTIONS.downgrade_timing),
    })
    .partial()
    .transform(
      ({ preset, ...options }): BillingPolicy => ({ ...DEFAULT_POLICY, ...(preset && PRESETS[preset]), ...options }),
    ),
);

export function readBillingPolicy(input: unknown): BillingPolicy {
  const policy = parseInput(policySchema, input);
  const problem = policyProblem(policy);
  if (problem) throw new InputError(problem);
  return policy;
}
