import { required } from "../../core/errors.js";
import { parseDecimal } from "../../core/money.js";
import { policyProblem } from "../billing-policy.js";
import { CURRENCY_DECIMALS } from "../currencies.js";
import { dayOf, formatDay } from "../oracle/calendar.js";
import { type Facts, PERCENT_DECIMALS, WHOLE } from "../oracle/facts.js";
import { schedule } from "../oracle/schedule.js";
import { scheduleSteps } from "../oracle/schedule-steps.js";
import type { Scenario } from "../scenario.js";

/** Each problem is "field: what is wrong". */
type Problems = Generator<string>;

const [EARLIEST_YEAR, LATEST_YEAR] = [1970, 2199];

function* repeatedIds(list: string, items: readonly { readonly id: string }[]): Problems {
  const seen = new Set<string>();
  for (const [index, { id }] of items.entries()) {
    if (seen.has(id)) yield `${list}[${index}].id: ${JSON.stringify(id)} is used twice`;
    seen.add(id);
  }
}

function* percentProblems(field: string, percent: string): Problems {
  const rate = parseDecimal(percent, PERCENT_DECIMALS);
  if (rate === undefined || rate > WHOLE)
    yield `${field}: must be from 0 to 100, with at most ${PERCENT_DECIMALS} decimals`;
}

function* amountProblems({ currency, plans, coupons = [], statement, tax_percent }: Scenario): Problems {
  const decimals = required(CURRENCY_DECIMALS.get(currency), "currency");
  function* check(field: string, amount: string | undefined): Problems {
    if (amount === undefined || parseDecimal(amount, decimals) !== undefined) return;
    yield `${field}: ${amount} has more decimals than the ${decimals} of ${currency}`;
  }
  yield* percentProblems("tax_percent", tax_percent);
  yield* check("statement.opening_balance", statement?.opening_balance);
  for (const [index, plan] of plans.entries()) {
    if ("price" in plan) yield* check(`plans[${index}].price`, plan.price);
    else
      for (const [tier, { price }] of plan.tiers.entries()) yield* check(`plans[${index}].tiers[${tier}].price`, price);
  }
  for (const [index, { percent_off, amount_off }] of coupons.entries()) {
    if (!percent_off === !amount_off) yield `coupons[${index}]: needs either percent_off or amount_off`;
    if (percent_off) yield* percentProblems(`coupons[${index}].percent_off`, percent_off);
    yield* check(`coupons[${index}].amount_off`, amount_off);
  }
}

function* catalogueProblems({ plans, coupons = [] }: Scenario): Problems {
  yield* repeatedIds("plans", plans);
  yield* repeatedIds("coupons", coupons);
  for (const [index, plan] of plans.entries()) {
    const limits = "tiers" in plan ? plan.tiers.map(({ up_to }) => up_to ?? Infinity) : [Infinity];
    if (limits.at(-1) !== Infinity || limits.some((limit, tier) => limit <= (limits[tier - 1] ?? 0))) {
      yield `plans[${index}].tiers: up_to must rise from tier to tier, and be null in the last`;
    }
  }
  for (const [index, { valid_from, valid_through }] of coupons.entries()) {
    if (valid_from && valid_through && valid_through < valid_from)
      yield `coupons[${index}].valid_through: is before valid_from`;
  }
}

function* planReferenceProblems({ plans, coupons = [], start, changes }: Scenario): Problems {
  const intervals = new Map(plans.map(({ id, interval }) => [id, interval]));
  const references = [
    { field: "start.plan", id: start?.plan, isBilled: true },
    ...changes.map(({ plan, voided }, index) => ({ field: `changes[${index}].plan`, id: plan, isBilled: !voided })),
    ...coupons.flatMap(({ plans = [] }, index) =>
      plans.map((id) => ({ field: `coupons[${index}].plans`, id, isBilled: false })),
    ),
  ];
  let billedInterval: string | undefined;
  for (const { field, id, isBilled } of references) {
    if (id === undefined) continue;
    const interval = intervals.get(id);
    if (!interval)
      yield `${field}: there is no plan ${JSON.stringify(id)}; the plans are ${[...intervals.keys()].slice(0, 8).join(", ")}`;
    if (!isBilled) continue;
    billedInterval ??= interval;
    if (interval !== billedInterval)
      yield `${field}: the rules do not cover a move from a ${billedInterval} plan to a ${interval} plan`;
  }
}

function* historyProblems({ start, changes, anchor }: Scenario): Problems {
  yield* repeatedIds("changes", changes);
  const dated = [["anchor", anchor], ...changes.map(({ at }, index) => [`changes[${index}].at`, at])];
  for (const [field, date = ""] of dated) {
    const year = Number.parseInt(date, 10);
    if (year < EARLIEST_YEAR || year > LATEST_YEAR)
      yield `${field}: must be in the years ${EARLIEST_YEAR} to ${LATEST_YEAR}`;
  }
  const live = [...changes.entries()]
    .filter(([, { voided }]) => !voided)
    .sort(([, a], [, b]) => Date.parse(a.at) - Date.parse(b.at));
  if (live.length === 0) yield "changes: every record is voided, so there is no period to bill";
  for (const [place, [index, { plan, seats, cancel, prorate }]] of live.entries()) {
    const field = `changes[${index}]`;
    const starts = !start && place === 0;
    if (starts && !plan) yield `${field}: must name a plan, since start is null`;
    if (cancel && (plan || seats)) yield `${field}: a cancellation names no plan or seats`;
    if (!cancel && !plan && !seats) yield `${field}: needs plan, seats or cancel`;
    if (cancel && place < live.length - 1) yield `${field}: no change may follow a cancellation`;
    if ((starts || cancel) && prorate === false) yield `${field}.prorate: a start or cancellation is always prorated`;
  }
}

function* policyProblems({ policy, anchor_time, statement, trial_last_day }: Scenario): Problems {
  const bySecond = policy?.time_unit === "second";
  const problem = policy && policyProblem(policy);
  if (problem) yield `policy: ${problem}`;
  if (anchor_time && !bySecond) yield 'anchor_time: applies only where policy.time_unit is "second"';
  if (statement && trial_last_day) yield "trial_last_day: the rules do not cover a trial in a statement";
}

/** What must hold before a scenario can be turned into facts. */
export function* scenarioProblems(scenario: Scenario): Problems {
  for (const find of [amountProblems, catalogueProblems, planReferenceProblems, historyProblems, policyProblems]) {
    yield* find(scenario);
  }
}

/** Changes that fall outside the periods to bill. */
export function* timingProblems(facts: Facts): Problems {
  const anchor = dayOf(facts.anchor.year, facts.anchor.month, facts.anchor.day);
  const periods = [...schedule(facts, scheduleSteps)];
  const [start, end] = [required(periods[0], "period").start, required(periods.at(-1), "period").end];
  for (const [index, { at, voided }] of facts.records.entries()) {
    if (voided) continue;
    const moment = { at, date: scheduleSteps.changeDate(at, facts) };
    const falls = `changes[${index}].at: falls on ${formatDay(moment.date)} in ${facts.zone}`;
    if (!scheduleSteps.isOnOrAfter(moment, anchor, facts)) yield `${falls}, before the anchor`;
    if (scheduleSteps.isOnOrAfter(moment, end, facts)) {
      yield `${falls}, outside ${formatDay(start)} to ${formatDay(end)}; set statement.periods to bill more periods`;
    }
  }
}
