/** The codes of Form W-2, box 12, and of Form 1099-R, box 7, that the calculator takes. */
import type { Cents } from "./people.js";

export const BOX_12 = {
  uncollectedSocialSecurityTax: ["A", "M"],
  uncollectedMedicareTax: ["B", "N"],
  /** Not in box 1, but in boxes 3 and 5. */
  deferrals: ["E", "F", "G", "S"],
  rothContributions: ["AA", "BB", "EE"],
  combatPay: ["Q"],
  /** No line of the return takes these. */
  informative: ["C", "J", "L", "P", "V", "Y", "DD", "FF", "GG", "HH"],
} as const;

export type Box12Code = (typeof BOX_12)[keyof typeof BOX_12][number];
export const BOX_12_CODES: readonly Box12Code[] = Object.values(BOX_12).flat();

export interface Box12Entry {
  readonly code: Box12Code;
  readonly amount: Cents;
}

export function inBox12(
  { box12 }: { readonly box12?: readonly Box12Entry[] | undefined },
  kind: keyof typeof BOX_12,
): Cents {
  const codes: readonly Box12Code[] = BOX_12[kind];
  return box12?.reduce((sum, { code, amount }) => (codes.includes(code) ? sum + amount : sum), 0n) ?? 0n;
}

/**
 * 1 early, 2 early with an exception, 3 disability, 4 death, 7 normal, B designated Roth account, G and H direct
 * rollovers, J early from a Roth IRA, Q qualified from a Roth IRA, S early from a SIMPLE IRA in its first two years.
 */
export const DISTRIBUTION_CODES = [
  ...(["1", "2", "3", "4", "7", "G", "H", "J", "Q", "S"] as const),
  ...(["1B", "2B", "4B", "7B", "BG", "4G", "4H"] as const),
] as const;
export type DistributionCode = (typeof DISTRIBUTION_CODES)[number];

interface Coded {
  readonly code: DistributionCode;
  readonly ira: boolean;
}

export const isRollover = ({ code }: Coded): boolean => code.includes("G") || code.includes("H");
export const isFromRothIra = ({ code }: Coded): boolean => code === "J" || code === "Q";

/** A Roth IRA's form leaves the IRA box empty. */
export const isFromIra = (form: Coded): boolean => form.ira || isFromRothIra(form);

/** What Form 8606, Part I, shares the basis among. An inherited IRA has a basis of its own. */
export const isFromOwnTraditionalIra = (form: Coded): boolean =>
  form.ira && !isFromRothIra(form) && !isRollover(form) && form.code !== "4";
