import type {
  Cents,
  Form1099K,
  Form1099Misc,
  FormW2G,
  Household,
  Owned,
  PersonalPayments,
} from "../../household/index.js";
import { type Cast, STATE } from "../cast.js";
import { BLANK, ifGiven, type Paper } from "../paper.js";

/** `property` is the address of the rental whose rents it reports. */
export function form1099Misc(
  form: Owned & Partial<Form1099Misc> & { rents?: Cents },
  cast: Cast,
  property?: string,
): Paper {
  const {
    rents = BLANK,
    royalties = BLANK,
    otherIncome = BLANK,
    alaskaDividend = BLANK,
    federalWithheld = BLANK,
  } = form;
  const payer =
    alaskaDividend > 0n ? "Alaska Permanent Fund Dividend Division" : cast.firm("Properties", "Press", "Promotions");
  return {
    kind: "1099_misc",
    title: "Form 1099-MISC Miscellaneous Information",
    year: cast.year,
    parties: [...cast.parties(payer, form.owner), ...ifGiven("", "Property", property)],
    fields: [
      ["1", "Rents", rents],
      ["2", "Royalties", royalties],
      ["3", "Other income", otherIncome + alaskaDividend],
      ["4", "Federal income tax withheld", federalWithheld],
      ["6", "Medical and health care payments", BLANK],
    ],
  };
}

/** `business` is the name of the one whose receipts it reports. Without it the payments are personal. */
export function form1099K(
  form: PersonalPayments & Partial<Form1099K>,
  business: string | undefined,
  cast: Cast,
): Paper {
  const roles = { issuer: "FILER'S", recipient: "PAYEE'S", reference: "Account number" };
  return {
    kind: "1099_k",
    title: "Form 1099-K Payment Card and Third Party Network Transactions",
    year: cast.year,
    parties: [
      ...cast.parties(cast.firm("Payments Inc"), form.owner, roles),
      ...ifGiven("", "Doing business as", business),
    ],
    fields: [
      ["1a", "Gross amount of payment card/third party network transactions", form.grossAmount],
      ["3", "Number of payment transactions", String(cast.random.int(8, 400))],
      ["4", "Federal income tax withheld", form.federalWithheld],
      ...ifGiven("", "Part of box 1a that a Form 1099-NEC reports too", form.alsoOn1099Nec),
    ],
    ...(!business && { note: "The payee writes: these were my own used things, each sold for less than it cost." }),
  };
}

export function formW2G(form: FormW2G, cast: Cast): Paper {
  const roles = { issuer: "PAYER'S", recipient: "WINNER'S", reference: "Account number" };
  return {
    kind: "w2g",
    title: "Form W-2G Certain Gambling Winnings",
    year: cast.year,
    parties: cast.parties(cast.firm("Casino", "Raceway"), form.owner, roles),
    fields: [
      ["1", "Reportable winnings", form.winnings],
      ["2", "Date won", cast.dayInYear()],
      ["4", "Federal income tax withheld", form.federalWithheld],
      ["13", "State", STATE],
      ["15", "State income tax withheld", form.stateWithheld],
    ],
  };
}

export function gamblingLog({ gamblingLosses }: Household, cast: Cast): Paper[] {
  if (!gamblingLosses) return [];
  const fields = [["", "Losses in the year", gamblingLosses] as const];
  return [
    { kind: "gambling_log", title: "Gambling Log", year: cast.year, parties: cast.statement("taxpayer"), fields },
  ];
}
