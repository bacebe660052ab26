/** The flags that come from environments' declarations: selectors, variants and limits. */

import { type Command, Option } from "commander";
import type { FlagContext } from "../core/declarations.js";
import { camelCase, declarationsOf, flagOf, type Limits, RUNNER_LIMITS, type Selector } from "../core/declarations.js";
import type { CalcOptions, Selection } from "../core/environment.js";
import { InputError } from "../core/errors.js";
import { builtInFlags, environmentNames, type Flags, loadEnvironment } from "../environments/registry.js";
import { nameList, numberList, wholeNumber } from "./options.js";

type Parser = (text: string, earlier?: never) => unknown;

const SELECTOR_TYPES: Readonly<Record<Selector["type"], { readonly shown: string; readonly parse: Parser }>> = {
  names: { shown: "names", parse: nameList },
  numbers: { shown: "numbers", parse: numberList },
  number: { shown: "number", parse: wholeNumber(0) },
  text: { shown: "text", parse: (text) => text },
};

/** The arguments that are not options. A declared flag is not known yet, and always takes one value. */
function operandsOf(command: Command, args: readonly string[]): string[] {
  const isSwitch = (arg: string) =>
    arg.includes("=") ||
    /^-[^-].|^-h$|^--help$|^--$/.test(arg) ||
    command.options.some((option) => !option.required && [option.long, option.short].includes(arg));
  const operands: string[] = [];
  for (let place = 0; place < args.length; place++) {
    const arg = args[place] ?? "";
    if (arg === "-" || !arg.startsWith("-")) operands.push(arg);
    else if (!isSwitch(arg)) place++;
  }
  return operands;
}

async function flagsOf(name: string): Promise<readonly [string, Flags]> {
  const flags = await builtInFlags(name);
  if (flags) return [name.toLowerCase(), flags];
  const environment = await loadEnvironment(name);
  return [environment.name, declarationsOf(environment)];
}

const readJson: FlagContext["readJson"] = async (path, read) =>
  (await import("../rows/one-value.js")).readOneValue(path, read);

export class DeclaredOptions {
  readonly #selectors = new Map<string, Selector>();
  readonly #limits = new Set<string>();

  /** `shown` are the environments in the help. The rest's flags are still taken, so that a refusal can say why. */
  private constructor(
    private readonly command: Command,
    private readonly shown: ReadonlyMap<string, Flags>,
    private readonly rest: ReadonlyMap<string, Flags>,
  ) {}

  /** Call it once the command has its own options. The first `count` operands name environments. */
  static async of(command: Command, args: readonly string[], count = 1): Promise<DeclaredOptions> {
    const named = await Promise.all(operandsOf(command, args).slice(0, count).map(flagsOf));
    const builtIn = await Promise.all(environmentNames.map(flagsOf));
    const shown = new Map(named.length > 0 ? named : builtIn);
    return new DeclaredOptions(command, shown, new Map(builtIn.filter(([name]) => !shown.has(name))));
  }

  addSelection(): this {
    this.command
      .optionsGroup("Tasks:")
      .option("--split <name>", "train, validation, test (the default) or hidden")
      .option("-n, --num-tasks <count>", "how many tasks to take", wholeNumber(1))
      .option("--seed <number>", "which endless train split (default: 0)", wholeNumber(0));
    return this.#addSelectors(() => true);
  }

  addCalcSelectors(): this {
    return this.#addSelectors((selector) => selector.calc === true);
  }

  addLimits(): this {
    this.command.optionsGroup("Limits of an episode with tools:");
    for (const { name, help, isShown } of this.#merged(
      ({ limits }) => limits,
      (limit) => `${limit.help} (default: ${limit.default})`,
    )) {
      // Such as `max_turns`, whose default an environment may set, and which only `eval` can count.
      if (RUNNER_LIMITS.includes(name)) continue;
      this.#add(name, "count", help, wholeNumber(1), isShown);
      this.#limits.add(name);
    }
    return this;
  }

  /** The options that choose tasks, as commander names them. */
  get selectingOptions(): string[] {
    return ["split", "numTasks", "seed", "variant", ...Array.from(this.#selectors.keys(), camelCase)];
  }

  /** Holds only what the user gave. */
  async selection(): Promise<Selection & CalcOptions> {
    const given = this.command.opts();
    const selection: Record<string, unknown> = {
      split: given.split?.toLowerCase(),
      num_tasks: given.numTasks,
      seed: given.seed,
    };
    for (const [name, { fromFlag }] of this.#selectors) {
      const value = given[camelCase(name)];
      selection[name] = fromFlag && value !== undefined ? await fromFlag(value, { readJson }) : value;
    }
    selection.variants = given.variant;
    return Object.fromEntries(Object.entries(selection).filter(([, value]) => value !== undefined));
  }

  limits(): Limits {
    const given = this.command.opts();
    const entries = Array.from(this.#limits, (name) => [name, given[camelCase(name)]]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  #addSelectors(isWanted: (selector: Selector) => boolean): this {
    for (const { name, first, help, isShown } of this.#merged(
      ({ selectors }) => selectors,
      (selector) => selector.help,
    )) {
      if (!isWanted(first)) continue;
      const { shown, parse } = SELECTOR_TYPES[first.type];
      this.#add(name, shown, help, parse, isShown);
      this.#selectors.set(name, first);
    }
    this.command.option("--variant <names>", "one or more of the variants below", nameList);
    this.command.addHelpText("after", () => variantsHelp(this.shown));
    return this;
  }

  /** One entry for each name that any environment declares. The first to declare it says how it is read. */
  #merged<Declared>(
    pick: (flags: Flags) => Readonly<Record<string, Declared>>,
    helpOf: (declared: Declared) => string,
  ) {
    const merged = new Map<string, { name: string; first: Declared; help: string; isShown: boolean }>();
    for (const [environment, flags] of [...this.shown, ...this.rest]) {
      const isShown = this.shown.has(environment);
      for (const [name, declared] of Object.entries(pick(flags))) {
        const help = this.shown.size > 1 ? `${environment}: ${helpOf(declared)}` : helpOf(declared);
        const earlier = merged.get(name);
        if (!earlier) merged.set(name, { name, first: declared, help, isShown });
        else if (isShown) earlier.help += `\n${help}`;
      }
    }
    return merged.values();
  }

  #add(name: string, shown: string, help: string, parse: Parser, isShown: boolean): void {
    const flag = flagOf(name);
    if (this.command.options.some(({ long }) => long === flag)) {
      throw new InputError(
        `the environment declares ${name}, but ${flag} is an option of ${this.command.name()} itself`,
      );
    }
    this.command.addOption(
      new Option(`${flag} <${shown}>`, help).argParser(parse as (text: string) => unknown).hideHelp(!isShown),
    );
  }
}

function variantsHelp(environments: ReadonlyMap<string, Flags>): string {
  const blocks = Array.from(environments, ([name, { summary, variants }]) => {
    const lines = Object.entries(variants).map(([variant, help]) => `  --variant ${variant.padEnd(12)} ${help}`);
    return [summary ? `${name}: ${summary}` : name, ...lines].join("\n");
  });
  return `\n${blocks.join("\n\n")}`;
}
