import { type Draft, inCents } from "../draft.js";
import { backupWithholding } from "./forms-1099.js";

const NO_INCOME = { royalties: 0n, otherIncome: 0n, alaskaDividend: 0n, federalWithheld: 0n };
const GAMBLING_WITHHOLDING_PERCENT = 24n;

export function royaltiesOrPrize(draft: Draft): void {
  const [royalties, otherIncome] = [draft.maybe(0.4, draft.between(200, 4_000)), draft.between(600, 3_500)];
  const federalWithheld = backupWithholding(draft, royalties + otherIncome);
  draft.add("miscellaneous", { ...NO_INCOME, owner: draft.anyOwner(), royalties, otherIncome, federalWithheld });
}

/** Each filer has the same dividend. */
export function livesInAlaska(draft: Draft): void {
  const alaskaDividend = inCents(draft.random.int(1_000, 1_800));
  draft.household.residence = "alaska";
  for (const owner of draft.owners) draft.add("miscellaneous", { ...NO_INCOME, owner, alaskaDividend });
}

export function personalPayments(draft: Draft): void {
  draft.add("personalPayments", {
    owner: draft.anyOwner(),
    grossAmount: draft.between(2_600, 9_000),
    federalWithheld: 0n,
  });
}

export function gambling(draft: Draft, most: number): void {
  let won = 0n;
  draft.repeat(1, 2, () => {
    const winnings = draft.between(1_200, most);
    const federalWithheld = draft.maybe(0.5, (winnings * GAMBLING_WITHHOLDING_PERCENT) / 100n);
    const stateWithheld = draft.maybe(0.3, draft.percentOf(winnings, 3, 5));
    draft.add("gambling", { owner: draft.anyOwner(), winnings, federalWithheld, stateWithheld });
    won += winnings;
  });
  draft.household.gamblingLosses = draft.percentOf(won, 50, 150);
}
