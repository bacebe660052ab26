import { type Bill, DECISIONS, type Decision, invoicesOf, sameJson } from "../../../billing/bill.js";
import { DEFAULT_POLICY } from "../../../billing/billing-policy.js";
import type { Bug } from "../../../billing/bugs/bug.js";
import { agreedBill } from "../../../billing/oracle/agreement.js";
import { utcDay } from "../../../billing/oracle/calendar.js";
import { type Facts, factsOf } from "../../../billing/oracle/facts.js";
import type { PricedPeriod } from "../../../billing/oracle/lines.js";
import { primaryBill, work, writeBill } from "../../../billing/oracle/oracle.js";
import { VERSION } from "../../../billing/rulebook/rulebook.js";
import type { Scenario } from "../../../billing/scenario.js";
import { required } from "../../../core/errors.js";
import { Random } from "../../../core/random.js";
import { hiddenSeed } from "../../../core/secret.js";
import { drawScenario } from "./draw-scenario.js";
import { cycleOf, type Family, FIRST_STATEMENT_LEVEL, isReview, type Slot } from "./families.js";
import { HIDDEN_SEED_VARIABLE, NAME, parseId, type SplitName } from "./id.js";
import { edgeCasesOf, measureLevel } from "./levels.js";
import { drawLeadingBug, needsOf, type Planting, plant } from "./planting.js";
import { drawPolicy, drawRecipe, type Ingredient } from "./recipe.js";

export const RENDERINGS = ["json", "ticket", "ledger"] as const;

/** A task with its key. It stays on the grading side. */
export interface KeyedTask {
  readonly id: string;
  readonly split: SplitName;
  readonly family: Family;
  readonly level: number;
  readonly rendering: (typeof RENDERINGS)[number];
  /** Seeds the prompt's wording. */
  readonly wordingSeed: number;
  readonly scenario: Scenario;
  readonly facts: Facts;
  readonly bill: Bill;
  /** The billing system's output in a review, and the bugs behind it: none where it is right. */
  readonly review: Planting | undefined;
}

/** Far more than any slot needs; reaching it means that the generator is broken. */
const MAX_ATTEMPTS = 20_000;
/** With level 6, which always has bugs, this leaves a third of the outputs in families B, C and G right. */
const SHOWN_RIGHT = 0.42;
const SHOWN_RIGHT_IN_STATEMENTS = 1 / 3;
const POLICY_MUST_MATTER = 0.9;

/** Chosen once for a task, so that redrawing the scenario does not favour what is easy to find. */
interface Aim extends Slot {
  readonly wanted: readonly Ingredient[];
  readonly decision: Decision | undefined;
  readonly bugs: { readonly leading: Bug; readonly count: number } | undefined;
  readonly policyMustMatter: boolean;
}

function drawAim(random: Random, slot: Slot, policies: boolean): Aim {
  const { family, level } = slot;
  const count = level >= FIRST_STATEMENT_LEVEL ? random.int(1, 3) : level === 6 ? 2 : 1;
  const bugs = isReview(family) ? { leading: drawLeadingBug(random, level), count } : undefined;
  const decision = family === "D" ? random.pick(DECISIONS) : undefined;
  const wanted = bugs ? needsOf(bugs.leading) : [];
  if (level === 2 && random.chance(0.5)) wanted.push("offsets");
  if (decision === "none" && level <= 3) wanted.push(level === 3 && random.chance(0.5) ? "trial" : "same_value");
  if (decision === "credit" || decision === "defer") wanted.push(`${decision}_setting`);
  if (decision === "defer" || (decision === "credit" && level <= 3)) wanted.push("mostly_downgrades");
  // A history nets to nothing only by rare chance.
  const reachable = decision === "none" && level > 3 ? undefined : decision;
  // A lone change that gets no lines comes out alike under every policy.
  const getsNoLines = level <= 3 && (wanted.includes("same_value") || wanted.includes("trial"));
  const policyMustMatter = policies && !getsNoLines && random.chance(POLICY_MUST_MATTER);
  return { ...slot, wanted, decision: reachable, bugs, policyMustMatter };
}

function suitsFamily({ family, decision }: Aim, facts: Facts, worked: readonly PricedPeriod[], bill: Bill): boolean {
  if (family === "A") return worked.every(({ lines }) => lines.length > 0);
  if (family === "H") return edgeCasesOf(facts, periodsOf(worked)).length > 0;
  return decision === undefined || invoicesOf(bill).every((invoice) => invoice.decision === decision);
}

const periodsOf = (worked: readonly PricedPeriod[]) => worked.map(({ period }) => period);

/** A time zone that never moves a date tests nothing. */
function zoneMatters(facts: Facts, worked: readonly PricedPeriod[]): boolean {
  const movesDate = (id: string, date: number) => facts.records.some((r) => r.id === id && utcDay(r.at) !== date);
  return (
    facts.zone === "UTC" || worked.some(({ period }) => period.changes.some(({ id, date }) => movesDate(id, date)))
  );
}

/** Whether the default rulebook would get the money or the kinds wrong, and not merely the form of the answer. */
export function policyMatters(facts: Facts, bill: Bill): boolean {
  const substance = (of: Bill) => invoicesOf(of).map(({ lines, changes }) => [lines, changes.map(({ kind }) => kind)]);
  return !sameJson(substance(bill), substance(primaryBill({ ...facts, policy: DEFAULT_POLICY })));
}

function attempt(random: Random, aim: Aim, scenario: Scenario) {
  const facts = factsOf(scenario);
  const worked = work(facts);
  const level = measureLevel(facts, periodsOf(worked), aim.bugs?.count);
  if (level !== aim.level || !zoneMatters(facts, worked)) return undefined;
  const bill = writeBill(worked, facts);
  if (!suitsFamily(aim, facts, worked, bill)) return undefined;
  if (aim.policyMustMatter && !policyMatters(facts, bill)) return undefined;
  const planting = aim.bugs && plant(random, aim.bugs.leading, aim.bugs.count, facts, bill);
  return aim.bugs && !planting ? undefined : { scenario, facts, level, bill, planting };
}

function showsRightOutput(random: Random, { family, level }: Slot): boolean {
  if (family === "E" || level === 6) return false;
  return random.chance(level >= FIRST_STATEMENT_LEVEL ? SHOWN_RIGHT_IN_STATEMENTS : SHOWN_RIGHT);
}

/** Builds the task that an id names. Both oracles must agree on it. */
export function generate(id: string): KeyedTask {
  const { policies, split, seed, index } = parseId(id);
  const source = split === "hidden" ? hiddenSeed(HIDDEN_SEED_VARIABLE, seed).seed : seed;
  const random = new Random(NAME, VERSION, policies ? "policies" : "default", split, source, index);
  const cycle = cycleOf(policies);
  const aim = drawAim(random, required(cycle[index % cycle.length], "slot"), policies);
  for (let tries = 0; tries < MAX_ATTEMPTS; tries++) {
    const policy = policies ? drawPolicy(random, split === "test" || split === "hidden") : undefined;
    const found = attempt(random, aim, drawScenario(random, drawRecipe(random, aim, policy, aim.wanted)));
    if (!found) continue;
    const { scenario, facts, level, planting } = found;
    const bill = agreedBill(scenario, found.bill, id);
    // Right outputs come from scenarios drawn for a bug too, so that the scenario gives no hint of the verdict.
    const review = planting && showsRightOutput(random, aim) ? { bugs: [], shown: bill } : planting;
    const look = { rendering: random.pick(RENDERINGS), wordingSeed: random.int(0, 2 ** 30) };
    return { id, split, family: aim.family, level, ...look, scenario, facts, bill, review };
  }
  throw new Error(`internal error: found no scenario for ${id}`);
}
