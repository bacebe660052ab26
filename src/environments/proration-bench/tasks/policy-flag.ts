import { existsSync } from "node:fs";
import { type BillingPolicy, PRESETS } from "../../../billing/billing-policy.js";
import { readBillingPolicy } from "../../../billing/calc/policy-schema.js";
import { type FlagContext, InputError } from "../../../kit/index.js";

/** A preset's name wins over a file of that name, which can be given as ./NAME. */
export async function policyFromFlag(text: string, { readJson }: FlagContext): Promise<BillingPolicy> {
  if (Object.hasOwn(PRESETS, text.trim().toLowerCase())) return readBillingPolicy(text);
  if (text === "-" || existsSync(text)) return readJson(text, readBillingPolicy);
  const presets = Object.keys(PRESETS).join(", ");
  throw new InputError(`--billing-policy ${JSON.stringify(text)} is neither a file nor a preset (${presets})`);
}
