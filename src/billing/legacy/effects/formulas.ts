/**
 * Effects composed from a grammar, so that there is no list to guess. A formula views a figure across time or across
 * the family, may subtract a second view of it, shapes the result by a threshold, and prices it.
 */
import { required } from "../../../core/errors.js";
import { earlierPeriods, type Period, usedIn } from "../accounts/timeline.js";
import { excess, share, shareDown, total, upToMultiple } from "../arithmetic.js";
import type { Step } from "../steps.js";
import type { Invoice, Working } from "../working.js";
import { type Effect, effect, type Parameters } from "./effect.js";

interface Term<Of> {
  /** The plain description from which the Python engine is written. */
  readonly meaning: string;
  /** As a document would put it, with `@` for what it is applied to. */
  readonly phrase: string;
  readonly of: Of;
}

const term = <Of>(meaning: string, phrase: string, of: Of): Term<Of> => ({ meaning, phrase, of });

const invoiceOf = (at: Working, period: Period): Pick<Invoice, "subscription" | "usageCharges"> =>
  at.invoices[period.index] ?? at;

export const FIGURES: Readonly<Record<string, Term<(at: Working, period: Period) => number>>> = {
  opening_seats: term("a period's opening seats", "opening seats", (_, period) => period.opening.seats),
  closing_seats: term("a period's closing seats", "closing seats", (_, period) => period.closing.seats),
  first_meter: term("a period's recorded usage of the catalogue's first meter", "first-meter units", (_, period) =>
    usedIn(period, 0),
  ),
  second_meter: term("a period's recorded usage of the catalogue's second meter", "second-meter units", (_, period) =>
    usedIn(period, 1),
  ),
  subscription: term(
    "the subscription on a period's invoice",
    "plan and seat charges",
    (at, period) => invoiceOf(at, period).subscription,
  ),
  usage_charges: term(
    "the usage charges on a period's invoice",
    "usage charges",
    (at, period) => invoiceOf(at, period).usageCharges,
  ),
};

/** Undefined where there is nothing to view. */
type View = (period: Period, figure: (period: Period) => number) => number | undefined;

const over =
  (periodsOf: (period: Period) => readonly Period[], combine: (figures: number[]) => number | undefined): View =>
  (period, figure) => {
    const periods = periodsOf(period);
    return periods.length > 0 ? combine(periods.map(figure)) : undefined;
  };

const highest = (figures: number[]) => Math.max(...figures);
const concurrent = (period: Period) => period.concurrent;
const latestThree = (period: Period) => earlierPeriods(period).slice(0, 3);

export const VIEWS: Readonly<Record<string, Term<View>>> = {
  current: term("the figure in this period", "this period's @", (period, figure) => figure(period)),
  previous: term(
    "the figure in the previous period",
    "the previous period's @",
    over(earlierPeriods, (all) => all[0]),
  ),
  first: term(
    "the figure in period 1, seen from a later period",
    "the first period's @",
    over(earlierPeriods, (all) => all.at(-1)),
  ),
  highest: term(
    "the highest figure of any earlier period",
    "the highest @ of any earlier period",
    over(earlierPeriods, highest),
  ),
  lowest: term(
    "the lowest figure of any earlier period",
    "the lowest @ of any earlier period",
    over(earlierPeriods, (all) => Math.min(...all)),
  ),
  average: term(
    "the mean figure of up to 3 latest earlier periods, rounded down",
    "the average @ of the last three periods",
    over(latestThree, (all) => shareDown(total(all), 1, all.length)),
  ),
  relatives: term(
    "the figures of the concurrent periods, added up",
    "the related accounts' combined @",
    over(concurrent, total),
  ),
  largest_relative: term(
    "the highest figure of any concurrent period",
    "the highest @ of any related account",
    over(concurrent, highest),
  ),
};

export const SHAPES: Readonly<Record<string, Term<(quantity: number, threshold: number) => number>>> = {
  whole: term("the quantity itself", "in full", (quantity) => quantity),
  above: term("the quantity less the threshold, or 0", "only the part above @", excess),
  up_to: term("the quantity, but at most the threshold", "up to a limit of @", Math.min),
  short_of: term("the threshold less the quantity, or 0", "by how far it falls short of @", (quantity, threshold) =>
    excess(threshold, quantity),
  ),
  blocks: term("the quantity rounded up to a multiple of the threshold", "in started blocks of @", upToMultiple),
};

const termOf = <Of>(terms: Readonly<Record<string, Term<Of>>>, name: number | string | undefined): Term<Of> =>
  required(terms[String(name)], "term of a formula");

type Formula = (at: Working) => number;

function compile(parameters: Parameters): Formula {
  const figure = termOf(FIGURES, parameters.figure).of;
  const view = termOf(VIEWS, parameters.view).of;
  const less = parameters.less === "nothing" ? () => 0 : termOf(VIEWS, parameters.less).of;
  const shape = termOf(SHAPES, parameters.shape).of;
  const threshold = Number(parameters.threshold);
  return (at) => {
    const figureIn = (period: Period) => figure(at, period);
    const viewed = view(at.period, figureIn);
    const subtracted = less(at.period, figureIn);
    return viewed === undefined || subtracted === undefined ? 0 : shape(excess(viewed, subtracted), threshold);
  };
}

const compiled = new WeakMap<Parameters, Formula>();

function resultOf(at: Working, parameters: Parameters): number {
  if (!compiled.has(parameters)) compiled.set(parameters, compile(parameters));
  return required(compiled.get(parameters), "formula")(at);
}

export function describeQuantity({ figure, view, less }: Parameters): string {
  const phrase = (name: Parameters[string] | undefined) =>
    termOf(VIEWS, name).phrase.replace("@", termOf(FIGURES, figure).phrase);
  return less === "nothing" ? phrase(view) : `the excess of ${phrase(view)} over ${phrase(less)}`;
}

export const describeShape = ({ shape }: Parameters, threshold: string): string =>
  termOf(SHAPES, shape).phrase.replace("@", threshold);

interface Unit {
  readonly name: string;
  readonly figure: readonly string[];
  readonly threshold: readonly number[];
  /** Rates, for each `per` of the quantity: in minor units, and in units of allowance. */
  readonly money: readonly number[];
  readonly allowance: readonly number[];
  readonly per: number;
  readonly phrase: string;
}

const UNITS: readonly Unit[] = [
  {
    name: "seat",
    figure: ["opening_seats", "closing_seats"],
    threshold: [2, 3, 4, 5, 8, 10, 12],
    money: [35, 60, 80, 110, 150, 225, 400],
    allowance: [10, 15, 20, 30, 40],
    per: 1,
    phrase: "for each seat",
  },
  {
    name: "usage",
    figure: ["first_meter", "second_meter"],
    threshold: [200, 250, 400, 500, 750, 1000, 1500],
    money: [15, 30, 45, 70, 90, 125, 160],
    allowance: [10, 20, 25, 40, 50],
    per: 100,
    phrase: "for each 100 units",
  },
  {
    name: "spend",
    figure: ["subscription", "usage_charges"],
    threshold: [1000, 2000, 2500, 5000, 7500, 10_000],
    money: [2, 3, 4, 6, 8, 12, 15],
    allowance: [],
    per: 100,
    phrase: "percent",
  },
];

export const describeRate = ({ choices }: Effect, rate: number): string =>
  `${rate} ${UNITS.find((unit) => unit.figure === choices.figure)?.phrase}`;

const TARGETS: readonly (readonly [step: Step, reason: string])[] = [
  ["fee", "A side agreement was scripted as a custom line before tax."],
  ["total", "A side agreement was settled after tax, on the amount due."],
  ["allowance", "A side agreement was scripted into the usage allowance."],
];

const OWN_VIEWS = ["current", "previous", "first", "highest", "lowest", "average"];
const FAMILY_VIEWS = ["relatives", "largest_relative"];

function formula(unit: Unit, step: Step, reason: string, theme: "past" | "family"): Effect[] {
  const rates = step === "allowance" ? unit.allowance : unit.money;
  // What related accounts were charged depends on their own behaviours, which an engine could not follow.
  if (rates.length === 0 || (theme === "family" && unit.name === "spend")) return [];
  const isFamily = theme === "family";
  return [
    effect(`${isFamily ? "family_" : ""}${unit.name}_formula_on_${step}`, {
      step,
      rule:
        unit.per === 1
          ? "Add {rate} x the formula's result."
          : `Add round({rate} x the formula's result / ${unit.per}).`,
      reason,
      theme,
      reserved: unit.name === "usage" && step === "total",
      choices: {
        figure: unit.figure,
        view: isFamily ? FAMILY_VIEWS : OWN_VIEWS,
        less: isFamily ? ["nothing", "current"] : ["nothing", "nothing", "current", "current", ...OWN_VIEWS],
        shape: Object.keys(SHAPES),
        threshold: unit.threshold,
        rate: step === "allowance" ? rates : [...rates, ...rates.map((rate) => -rate)],
      },
      accepts: ({ view, less }) => view !== less,
      describe: (parameters) =>
        `Add ${parameters.rate} for each ${unit.per} of ${describeQuantity(parameters)}, counted ${describeShape(parameters, `${parameters.threshold}`)}.`,
      apply: (value, at, parameters) => value + share(resultOf(at, parameters), parameters.rate, unit.per),
    }),
  ];
}

export const FORMULA_EFFECTS: readonly Effect[] = UNITS.flatMap((unit) =>
  TARGETS.flatMap(([step, reason]) => [
    ...formula(unit, step, reason, "past"),
    ...formula(unit, step, reason, "family"),
  ]),
);
