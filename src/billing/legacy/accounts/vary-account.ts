/** Small random alterations of an account, most of which make it simpler. */
import { required } from "../../../core/errors.js";
import type { Random } from "../../../core/random.js";
import { percentOf } from "../arithmetic.js";
import { monthsLater } from "../calendar.js";
import type { Company } from "../company.js";
import { type Account, type AccountEvent, FEWEST_PERIODS } from "./account.js";
import { drawSeats, drawStart, periodLength } from "./draw-account.js";
import { allowanceOf, type State, stateAfter } from "./timeline.js";

/** `period` is the one in which something should be different. */
type Variation = (account: Account, random: Random, company: Company, period: number) => Account;

function canHappen({ period, day, action }: AccountEvent, state: State, account: Account): boolean {
  if (period < 0 || period >= account.usage.length || day >= periodLength(account.start, period)) return false;
  if (period === 0 && day <= account.trialDays) return false;
  if (action.type === "resume" || !state.active) return action.type === "resume" && !state.active;
  if (action.type === "plan") return action.plan !== state.plan;
  return action.type !== "seats" || action.seats !== state.seats;
}

/** Leaves out the events that no longer make sense, and the usage of periods that are now paused throughout. */
function tidy(account: Account): Account {
  const events: AccountEvent[] = [];
  let state: State = { plan: account.plan, seats: account.seats, active: true };
  const usage = account.usage.map((units, period) => {
    let wasActive = state.active;
    for (const event of account.events) {
      if (event.period !== period || !canHappen(event, state, account)) continue;
      events.push(event);
      state = stateAfter(state, event.action);
      wasActive ||= state.active;
    }
    return wasActive ? units : units.map(() => 0);
  });
  return { ...account, events, usage };
}

/** Most often one of the period's own, and otherwise an earlier one. */
const dropEvent: Variation = (account, random, _, period) => {
  const own = account.events.filter((event) => event.period === period);
  const events = own.length > 0 && random.chance(0.7) ? own : account.events.filter((event) => event.period <= period);
  const dropped = events.length > 0 && random.pick(events);
  return { ...account, events: account.events.filter((event) => event !== dropped) };
};

const moveEvents: Variation = (account, random, _, period) => {
  let day = 0;
  const events = account.events.map((event) => {
    if (event.period !== period) return event;
    day = random.int(day + 1, Math.max(day + 1, 26));
    return { ...event, day, hour: random.int(0, 23) };
  });
  return { ...account, events };
};

const dropLastPeriods: Variation = (account, random) => ({
  ...account,
  usage: account.usage.slice(0, random.int(FEWEST_PERIODS, account.usage.length)),
});

const dropFirstPeriods: Variation = (account, random) => {
  const count = random.int(0, account.usage.length - FEWEST_PERIODS);
  const events = account.events.map((event) => ({ ...event, period: event.period - count }));
  return { ...account, start: monthsLater(account.start, count), events, usage: account.usage.slice(count) };
};

function withinAnyAllowance(random: Random, { plans }: Company, meter: number): number {
  const smallest = allowanceOf(required(plans[0], "plan"), meter);
  return random.int(percentOf(smallest, 30), smallest);
}

const useLess: Variation = (account, random, company, period) => {
  const meter = random.int(0, company.meters.length - 1);
  const usage = account.usage.map((units, index) => {
    const isLowered = random.chance(index === period || index === period - 1 ? 0.7 : 0.3);
    return isLowered ? units.with(meter, withinAnyAllowance(random, company, meter)) : units;
  });
  return { ...account, usage };
};

const moveStart: Variation = (account, random, company) => {
  const start = drawStart(random, company);
  const related = account.related.map((other) => ({ ...other, start: other.start + start - account.start }));
  return { ...account, start, related: related.map(tidy) };
};

const changePlan: Variation = (account, random, company) => ({ ...account, plan: random.pick(company.plans) });

const changeSeats: Variation = (account, random) => ({ ...account, seats: drawSeats(random, account.plan) });

const toggleTrial: Variation = (account) => ({ ...account, trialDays: account.trialDays > 0 ? 0 : 7 });

const dropRelative: Variation = (account) => ({ ...account, related: account.related.slice(1) });

/** By the fact that each is likely to alter. Other facts follow from the account's story. */
const BY_FACT: Readonly<Record<string, Variation>> = {
  signup_plan: changePlan,
  plan: changePlan,
  seats: changeSeats,
  had_trial: toggleTrial,
  signup_date: moveStart,
  billing_day: moveStart,
  quarter: moveStart,
  period_start: moveStart,
  period_number: dropLastPeriods,
  days_elapsed: moveEvents,
  local_hour: moveEvents,
  on_weekend: moveEvents,
  units: useLess,
  meter: useLess,
  has_overage: useLess,
  overage_last_period: useLess,
  concurrent_accounts: dropRelative,
  family_seats: dropRelative,
  relative_on_higher_plan: dropRelative,
};

const OF_STORY = [dropEvent, dropEvent, dropFirstPeriods, dropLastPeriods, useLess, changeSeats, changePlan];

/** Alters the account in a way that may change the named fact, or else its story. */
export const varyAccount = (account: Account, random: Random, company: Company, period: number, fact = ""): Account =>
  tidy((BY_FACT[fact] ?? random.pick(OF_STORY))(account, random, company, period));

/** The same account with as little in it as `isEnough` allows: fewer periods, fewer events, no overage. */
export function simplify(
  full: Account,
  random: Random,
  company: Company,
  isEnough: (account: Account) => boolean,
): Account {
  let account = full;
  const tries = (simpler: Account): boolean => {
    const tidied = tidy(simpler);
    const isKept = isEnough(tidied);
    if (isKept) account = tidied;
    return isKept;
  };
  for (let periods = FEWEST_PERIODS; periods < account.usage.length; periods += 2) {
    tries({ ...account, usage: account.usage.slice(0, periods) });
  }
  if (account.trialDays > 0) tries({ ...account, trialDays: 0 });
  if (account.related.length > 0) tries({ ...account, related: [] });
  if (!tries({ ...account, events: [] })) {
    for (const event of account.events.toReversed()) {
      // A resume goes when its pause does.
      if (event.action.type !== "resume")
        tries({ ...account, events: account.events.filter((other) => other !== event) });
    }
  }
  for (const { index } of company.meters) {
    const lowered = (units: readonly number[]) => units.with(index, withinAnyAllowance(random, company, index));
    tries({ ...account, usage: account.usage.map(lowered) });
  }
  return account;
}
