import { REASON_CODES, type ReasonCode } from "../../bill.js";
import { type BriefEdition, byOption, mayBe, type Sentences } from "./edition.js";

function downgradeRule(edition: BriefEdition): Sentences {
  const { histories, policy } = edition;
  const defers = mayBe(edition, "downgrade_timing", "account", "defer");
  const overrides = policy ? ", whatever the account's setting" : "";
  return [
    "A change to a lower price is a downgrade.",
    mayBe(edition, "downgrade_timing", "account", "credit") &&
      'A credited one is of kind "downgrade", billed as in R7.',
    defers && 'A deferred one is of kind "deferred": it gets no lines, and the state in force stays as it is.',
    defers && histories && 'Any later change in the period discards it, and its kind becomes "superseded".',
    byOption(edition, "downgrade_timing", {
      account: `The account's downgrade setting says which${policy ? "" : " (and counts only here)"}.`,
      credit: `Credit every one${overrides}.`,
      defer: `Defer every one${overrides}.`,
      no_credit: `It is of kind "uncredited"${overrides}: it takes effect, with no lines.`,
    }),
  ];
}

function codeConditions(edition: BriefEdition): Partial<Record<ReasonCode, string | false>> {
  const { downgrades, sameValue, intricacies, histories, voided, extensions, statement } = edition;
  const defers = downgrades && mayBe(edition, "downgrade_timing", "account", "defer");
  return {
    UPGRADE: 'kind "upgrade"',
    DOWNGRADE_CREDITED: downgrades && 'kind "downgrade"',
    DOWNGRADE_DEFERRED: defers && 'kind "deferred"',
    DEFERRAL_SUPERSEDED: defers && histories && 'kind "superseded"',
    SAME_VALUE: sameValue && 'kind "same_value"',
    TRIAL: histories && !statement && 'kind "trial"',
    DOWNGRADE_UNCREDITED: downgrades && mayBe(edition, "downgrade_timing", "no_credit") && 'kind "uncredited"',
    STARTED: extensions && 'kind "start"',
    CANCELLED: extensions && 'kind "cancellation"',
    NOT_PRORATED: extensions && 'kind "unprorated"',
    MULTIPLE_CHANGES: histories && "two or more changes",
    VOIDED_IGNORED: voided && (statement ? "a voided record falls in the period" : "a record is voided"),
    ANCHOR_ADJUSTED: intricacies && "start or end is on another day of the month than the anchor",
    COUPON_APPLIED: intricacies && "a discount is not zero",
    TAX_APPLIED: "a tax is not zero",
  };
}

export function treatmentRules(edition: BriefEdition): Record<string, Sentences> {
  const { downgrades, sameValue, histories, voided, extensions, statement } = edition;
  const conditions = codeConditions(edition);
  const codes = REASON_CODES.filter((code) => conditions[code]).map((code) => `${code} (${conditions[code]})`);
  return {
    R10: downgrades ? downgradeRule(edition) : [],
    R11: [sameValue && 'A change to exactly the same price is of kind "same_value": it takes effect, with no lines.'],
    R12: [
      histories &&
        !statement &&
        `A change dated on or before a trial's last day is of kind "trial", whatever it does: it takes effect, with no lines. A trial moves no billing date.`,
    ],
    R14: [
      histories &&
        "Take changes in the order of their instants, whatever their ids. Each starts from the state then in force.",
      downgrades && "A change replaces the plan, the seats (a new total) or both.",
    ],
    R18: [voided && "A voided record is no change: it alters and discards nothing, and is not listed."],
    R19: [`reason_codes are those that hold: ${codes.join(", ")}.`],
    R20: [
      extensions &&
        'With no starting state, the first change is of kind "start", with a charge line only. A cancellation is of kind "cancellation", with R7\'s credit line only.',
    ],
    R21: [
      extensions &&
        'A change made without proration is of kind "unprorated", whatever it does to the price: it takes effect, with no lines.',
    ],
    R22: statement
      ? [
          "A statement covers the stated number of periods, from that of the earliest change. Each gets an invoice of its own, with or without changes.",
          'A period begins in the state that the last one ended in, or in that of a downgrade still "deferred".',
          'If it begins in a state, its first line is a "renewal", with change null: a charge at a share of 1, with coupons tested on start.',
          "In each period in turn, starting from the opening balance: amount_due = max(0, net - balance), and its balance = max(0, balance - net). total_due sums the amounts due.",
        ]
      : [],
  };
}
