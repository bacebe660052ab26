/** proration-bench.VERSION[.VARIANTS][.policy-CODE].SPLIT.SEED.INDEX */
import type { BillingPolicy } from "../../../billing/billing-policy.js";
import { policyCode, policyOfCode } from "../../../billing/policy-code.js";
import { VERSION } from "../../../billing/rulebook/rulebook.js";
import { hiddenSeed, InputError } from "../../../kit/index.js";
import { NAME, readVariants, type Variant } from "./variants.js";

export const HIDDEN_SEED_VARIABLE = "PRORATION_HIDDEN_SEED";
export const SPLIT_SIZES = { train: Infinity, validation: 1000, test: 500, hidden: 1000 } as const;
export type SplitName = keyof typeof SPLIT_SIZES;

/** Which kind of task an id names. */
export interface Series {
  readonly variants: readonly Variant[];
  /** The user's own, for every task. Under the policies variant each task draws one instead. */
  readonly billingPolicy?: BillingPolicy | undefined;
}

export interface TaskAddress extends Series {
  readonly split: SplitName;
  /** The train seed, the hidden secret's fingerprint, or "0". */
  readonly seed: string;
  readonly index: number;
}

const NUMBER = "0|[1-9]\\d{0,15}";
const ID = new RegExp(
  `^${NAME}\\.(v\\d+)(?:\\.([a-z_]{1,60}))?(?:\\.policy-(\\d{1,20}))?\\.([a-z]+)\\.([0-9a-f]+)\\.(${NUMBER})$`,
);
const SEEDS: Readonly<Record<SplitName, RegExp>> = {
  train: new RegExp(`^(${NUMBER})$`),
  validation: /^0$/,
  test: /^0$/,
  hidden: /^[0-9a-f]{8}$/,
};

export const isSplit = (name: string): name is SplitName => Object.hasOwn(SPLIT_SIZES, name);

/** Whether tasks have the extended rulebook, with its statements. */
export const isExtended = ({ variants, billingPolicy }: Series): boolean =>
  billingPolicy !== undefined || variants.includes("policies");

/** What a task's randomness is seeded with, besides its index. */
export const seedOf = ({ split, seed }: TaskAddress): string =>
  split === "hidden" ? hiddenSeed(HIDDEN_SEED_VARIABLE, seed).seed : seed;

export function formatId({ variants, billingPolicy, split, seed, index }: TaskAddress): string {
  const series = [variants.join("_"), billingPolicy && `policy-${policyCode(billingPolicy)}`].filter(Boolean);
  return [NAME, VERSION, ...series, split, seed, index].join(".");
}

export function parseId(id: string): TaskAddress {
  const [, version, words, code, split = "", seed = "", digits] = ID.exec(id) ?? [];
  const shown = JSON.stringify(id.slice(0, 80));
  if (version && version !== VERSION) {
    throw new InputError(`task ${shown} is of version ${version}, and this ledgergym has ${VERSION}`);
  }
  const refusal = () => new InputError(`${shown} is not a ${NAME} task id, such as "${NAME}.${VERSION}.test.0.17"`);
  const index = Number(digits);
  if (!isSplit(split) || !SEEDS[split].test(seed) || !Number.isSafeInteger(index)) throw refusal();
  const billingPolicy = code === undefined ? undefined : policyOfCode(code);
  const address = { variants: readVariants(words?.split("_")), billingPolicy, split, seed, index };
  // One task has one id.
  if (formatId(address) !== id || (billingPolicy && address.variants.includes("policies"))) throw refusal();
  if (index >= SPLIT_SIZES[split]) {
    throw new InputError(`there is no task ${shown}: the ${split} split has ${SPLIT_SIZES[split]} tasks`);
  }
  return address;
}
