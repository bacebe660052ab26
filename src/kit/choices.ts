/** An environment's variants and selectors: reading them from a selection, and writing them into an id. */
import type { Selector } from "../core/declarations.js";
import { InputError } from "../core/errors.js";

export type Choice = string | number;

/**
 * Without a `default`, tasks take the values in turn, and the flag keeps some of them, as `--levels 1-3` does.
 * With one it is a setting: the flag gives one value for every task, as `--year 2024` does.
 */
export interface SelectorDefinition {
  readonly help: string;
  /** Whole numbers, or words of letters, digits and hyphens. */
  readonly values: readonly number[] | readonly string[];
  readonly default?: Choice;
  /** What one task's value is called, such as "level". By default, the selector's own name. */
  readonly label?: string;
  /** `calc` takes this setting too. */
  readonly calc?: boolean;
}

export interface Choosable {
  readonly selectors?: Readonly<Record<string, SelectorDefinition>>;
  /** Each variant's name, and one line on it. */
  readonly variants?: Readonly<Record<string, string>>;
  /** Sets of variants, of each of which a task can have only one. */
  readonly exclusiveVariants?: readonly (readonly string[])[];
}

type Chosen = Readonly<Record<string, Choice>>;
type NamedSelector = SelectorDefinition & { readonly name: string; readonly label: string };

const COMMON_SELECTORS = ["split", "num_tasks", "seed", "variants"];
const MAX_COMBINATIONS = 10_000;

export function declareSelectors(selectors: Choosable["selectors"] = {}): Record<string, Selector> {
  const declare = ({ help, values, default: usual, calc }: SelectorDefinition): Selector => {
    const isNumeric = typeof values[0] === "number";
    const choices = `${help}: ${values.join(", ")}`;
    if (usual === undefined) return { help: choices, type: isNumeric ? "numbers" : "names" };
    return { help: `${choices} (default: ${usual})`, type: isNumeric ? "number" : "text", calc };
  };
  return Object.fromEntries(Object.entries(selectors).map(([name, selector]) => [name, declare(selector)]));
}

/** Refuses what a selection holds beyond the selectors that an environment knows. */
export function refuseOtherSelectors(environment: string, given: object, known: readonly string[]): void {
  const isGiven = (value: unknown) => value !== undefined && !(Array.isArray(value) && value.length === 0);
  const isKnown = (name: string) => known.includes(name) || COMMON_SELECTORS.includes(name);
  const [other] = Object.entries(given).find(([name, value]) => isGiven(value) && !isKnown(name)) ?? [];
  if (other === undefined) return;
  const advice = known.length > 0 ? `: select by ${known.join(" or ")}` : "";
  throw new InputError(`${environment} has no ${other}${advice}`.replaceAll("_", " "));
}

export class Choices {
  /** Every combination of the selectors that tasks take in turn. */
  readonly cycle: readonly Chosen[];
  readonly #filters: readonly NamedSelector[];
  readonly #settings: readonly NamedSelector[];
  readonly #variants: readonly string[];
  readonly #exclusive: readonly (readonly string[])[];

  constructor(
    private readonly environment: string,
    { selectors = {}, variants = {}, exclusiveVariants = [] }: Choosable,
  ) {
    const named = Object.entries(selectors).map(([name, each]) => ({ ...each, name, label: each.label ?? name }));
    this.#filters = named.filter((selector) => selector.default === undefined);
    this.#settings = named.filter((selector) => selector.default !== undefined);
    this.#variants = Object.keys(variants);
    this.#exclusive = exclusiveVariants;
    if (this.#filters.reduce((count, { values }) => count * values.length, 1) > MAX_COMBINATIONS) {
      throw new InputError(`${environment}'s selectors have more than ${MAX_COMBINATIONS} combinations`);
    }
    let cycle: Chosen[] = [{}];
    for (const { label, values } of this.#filters) {
      cycle = values.flatMap((value) => cycle.map((earlier) => ({ ...earlier, [label]: value })));
    }
    this.cycle = cycle;
  }

  /** In the order declared. */
  readVariants(names: readonly string[] = []): string[] {
    const given = names.map((name) => name.toLowerCase().replaceAll("_", "-"));
    const clash = this.#exclusive.find((set) => set.filter((name) => given.includes(name)).length > 1);
    if (clash) throw new InputError(`choose only one of the variants ${clash.join(" or ")}`);
    const unknown = given.find((name) => !this.#variants.includes(name));
    if (unknown === undefined) return this.#variants.filter((variant) => given.includes(variant));
    const advice = this.#variants.length > 0 ? `choose from ${this.#variants.join(", ")}` : "it has none";
    throw new InputError(`${this.environment} has no variant "${unknown}": ${advice}`);
  }

  /** A selection's selectors in canonical form, its settings by label, and the places in the cycle that it keeps. */
  read(given: Readonly<Record<string, unknown>>) {
    const known = [...this.#filters, ...this.#settings].map(({ name }) => name);
    refuseOtherSelectors(this.environment, given, known);
    const canonical: Record<string, Choice | readonly Choice[]> = {};
    let positions = this.cycle.map((_, position) => position);
    for (const filter of this.#filters) {
      const asked = [given[filter.name] ?? []].flat().map((value) => this.#valueOf(filter, value));
      if (asked.length === 0) continue;
      canonical[filter.name] = filter.values.filter((value) => asked.includes(value));
      positions = positions.filter((position) => asked.some((value) => value === this.cycle[position]?.[filter.label]));
    }
    const settings: Record<string, Choice> = {};
    for (const setting of this.#settings) {
      const value = this.#valueOf(setting, given[setting.name] ?? setting.default);
      settings[setting.label] = value;
      canonical[setting.name] = value;
    }
    return { canonical, settings, positions };
  }

  /** The parts of an id between its version and its split. A setting at its default has none. */
  format(variants: readonly string[], settings: Chosen): string[] {
    const changed = this.#settings.filter((setting) => settings[setting.label] !== setting.default);
    const settingParts = changed.map(({ label }) => `${label}-${settings[label]}`);
    return variants.length > 0 ? [variants.join("_"), ...settingParts] : settingParts;
  }

  /** Takes only what `format` writes, so that one task has one id. */
  parse(parts: readonly string[]): { variants: string[]; settings: Chosen } | undefined {
    const words = parts[0]?.split("_") ?? [];
    const variants = this.readVariants(words.filter((word) => this.#variants.includes(word)));
    const settings: Record<string, Choice> = {};
    for (const { label, values, default: usual } of this.#settings) {
      settings[label] = values.find((value) => parts.includes(`${label}-${value}`)) ?? usual ?? "";
    }
    const canonical = this.format(variants, settings);
    const isCanonical = canonical.length === parts.length && canonical.every((part, index) => part === parts[index]);
    return isCanonical ? { variants, settings } : undefined;
  }

  #valueOf({ label, values }: NamedSelector, given: unknown): Choice {
    const value = values.find((known) => String(known).toLowerCase() === String(given).toLowerCase());
    if (value !== undefined) return value;
    throw new InputError(
      `${this.environment} has no ${label} ${JSON.stringify(given)}: choose from ${values.join(", ")}`,
    );
  }
}
