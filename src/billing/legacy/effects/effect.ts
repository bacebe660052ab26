/** A kind of effect: one small change to the figure at one step of an invoice. */
import type { Scope } from "../accounts/timeline.js";
import type { Theme } from "../facts.js";
import { STEP_BITS, STEPS, type Step } from "../steps.js";
import type { Working } from "../working.js";

export type Parameters = Readonly<Record<string, number | string>>;

type Choices = Readonly<Record<string, readonly (number | string)[]>>;

interface Definition<Offered extends Choices> {
  readonly step: Step;
  /** The plain description from which the Python engine is written, with each parameter as `{name}`. */
  readonly rule: string;
  /** Why a business would have it. */
  readonly reason: string;
  /** The values that each parameter is drawn from. */
  readonly choices?: Offered;
  readonly theme?: Theme;
  /** Kept out of training and validation tasks. */
  readonly reserved?: boolean;
  /** Mostly moves money from one invoice to another, which an account's sum would not show. */
  readonly movesMoney?: boolean;
  /** False for a draw of parameters that makes no sense. */
  accepts?(parameters: Parameters): boolean;
  /** For an effect that reads badly as `rule` with its parameters filled in. */
  describe?(parameters: { readonly [Name in keyof Offered]: Offered[Name][number] }): string;
  apply(value: number, at: Working, parameters: { readonly [Name in keyof Offered]: Offered[Name][number] }): number;
}

export interface Effect extends Required<Omit<Definition<Choices>, "theme">> {
  readonly name: string;
  readonly scope: Scope;
  readonly stepBit: number;
  readonly theme: Theme | undefined;
}

export function effect<Offered extends Choices>(name: string, definition: Definition<Offered>): Effect {
  const general: Definition<Choices> = definition;
  const { step, rule, reason, choices = {}, theme, reserved = false, movesMoney = false, apply } = general;
  const filledIn = (parameters: Parameters) => rule.replace(/\{(\w+)\}/g, (_, key: string) => `${parameters[key]}`);
  const describe = general.describe ?? filledIn;
  const accepts = general.accepts ?? (() => true);
  const { scope } = STEPS[step];
  return {
    name,
    step,
    stepBit: STEP_BITS[step],
    scope,
    rule,
    reason,
    choices,
    theme,
    reserved,
    movesMoney,
    accepts,
    describe,
    apply,
  };
}
