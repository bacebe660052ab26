import { VERSION } from "../../../billing/rulebook/rulebook.js";
import { InputError } from "../../../core/errors.js";

export const NAME = "proration-bench";
export const HIDDEN_SEED_VARIABLE = "PRORATION_HIDDEN_SEED";
export const SPLIT_SIZES = { train: Infinity, validation: 1000, test: 500, hidden: 1000 } as const;
export type SplitName = keyof typeof SPLIT_SIZES;

export interface TaskAddress {
  readonly policies: boolean;
  readonly split: SplitName;
  /** The train seed, the hidden secret's fingerprint, or "0". */
  readonly seed: string;
  readonly index: number;
}

const NUMBER = "0|[1-9]\\d{0,15}";
const ID = new RegExp(`^${NAME}\\.(v\\d+)(\\.policies)?\\.([a-z]+)\\.([0-9a-f]+)\\.(${NUMBER})$`);
const SEEDS: Readonly<Record<SplitName, RegExp>> = {
  train: new RegExp(`^(${NUMBER})$`),
  validation: /^0$/,
  test: /^0$/,
  hidden: /^[0-9a-f]{8}$/,
};

export const isSplit = (name: string): name is SplitName => Object.hasOwn(SPLIT_SIZES, name);

export const formatId = ({ policies, split, seed, index }: TaskAddress): string =>
  `${NAME}.${VERSION}${policies ? ".policies" : ""}.${split}.${seed}.${index}`;

export function parseId(id: string): TaskAddress {
  const [, version, policies, split = "", seed = "", digits] = ID.exec(id) ?? [];
  const index = Number(digits);
  const shown = JSON.stringify(id.slice(0, 80));
  if (version && version !== VERSION) {
    throw new InputError(`task ${shown} is of version ${version}, and this ledgergym has ${VERSION}`);
  }
  if (!isSplit(split) || !SEEDS[split].test(seed) || !Number.isSafeInteger(index)) {
    const example = formatId({ policies: false, split: "test", seed: "0", index: 17 });
    throw new InputError(`${shown} is not a ${NAME} task id, such as "${example}"`);
  }
  if (index >= SPLIT_SIZES[split]) {
    throw new InputError(`there is no task ${shown}: the ${split} split has ${SPLIT_SIZES[split]} tasks`);
  }
  return { policies: policies !== undefined, split, seed, index };
}
