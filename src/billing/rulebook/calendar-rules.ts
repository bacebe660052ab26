import type { Rule } from "./edition.js";
import { ZONE_TABLE } from "./zones.js";

export const periods: Rule = {
  id: "R1",
  title: "Periods",
  text: ({ policy, extended, statement }) => [
    "The billing dates are the anchor date and the same day of the month every",
    extended
      ? "1 month (monthly plans), 3 months (quarterly plans) or 12 months (annual plans) after it."
      : "1 month (monthly plans) or 12 months (annual plans) after it.",
    "All plans that the subscription uses have the same interval, and no change moves the billing dates.",
    "A period runs from one billing date (`start`) up to, but not including, the next (`end`).",
    policy.time_unit === "day"
      ? "A change falls in the period that holds its date, so a change dated on a billing date falls in the period that starts that day."
      : "It begins and ends at the anchor's time of day (midnight if none is given) on the clocks of the billing time zone; a time that the clocks skip or repeat takes the offset in force before they moved. A change falls in the period that holds its instant, so a change made on a billing date before that time of day falls in the period that ends that day.",
    !statement &&
      "Bill the period in which the earliest change falls; all the other changes fall in it too. Neither a fee that was billed in advance for that period nor the next renewal is part of the result.",
  ],
};

export const changeDates: Rule = {
  id: "R2",
  title: "The date of a change",
  text: () => [
    "A timestamp names an instant and may be written in any UTC offset.",
    "A change's `date` is the calendar date of that instant in the account's billing time zone, whatever date the timestamp shows.",
    "Every other date is already a date in the billing time zone.",
    `Offsets follow the IANA time zone database (2026a), which for our accounts means:\n${ZONE_TABLE}`,
  ],
};

const FIRST_REMAINING_DAY = {
  new: "The day of a change belongs to the new state: the first remaining day is the change's date.",
  old: "The day of a change belongs to the old state: the first remaining day is the day after the change's date. The one exception is a subscription's start (R20), whose first remaining day is its own date.",
  new_unless_cancelled:
    "The day of a change belongs to the new state: the first remaining day is the change's date. The one exception is a cancellation (R20), whose first remaining day is the day after its date.",
};

const ACTUAL_COUNT =
  "`remaining_days` is the number of calendar days from the first remaining day, which counts, up to the period's `end`, which does not.";

const DAY_COUNT = {
  actual: ACTUAL_COUNT,
  fixed_30: `${ACTUAL_COUNT} If that is more than the period's \`days\` (R4), use \`days\`.`,
  "30_360":
    "Count as if every month had 30 days. With the first remaining day as Y1-M1-D1 and the period's `end` as Y2-M2-D2, and with a D1 or D2 of 31 read as 30, `remaining_days` is 360 × (Y2 − Y1) + 30 × (M2 − M1) + (D2 − D1). February gets no special treatment. If the result is more than the period's `days` (R4), use `days`.",
};

export const remainingTime: Rule = {
  id: "R3",
  title: "Remaining time",
  text: ({ policy }) => [
    policy.time_unit === "second"
      ? "`remaining_seconds` is the time that elapses from the change's instant to the instant at which its period ends."
      : `${FIRST_REMAINING_DAY[policy.change_day]} ${DAY_COUNT[policy.divisor]} The time of day plays no part.`,
    "Work this out for every change, whether or not it gets lines.",
  ],
};

export const periodLength: Rule = {
  id: "R4",
  title: "Length of a period",
  text: ({ policy }) => {
    if (policy.time_unit === "second") {
      return [
        "The period's `seconds` is the time that elapses from the instant it begins to the instant it ends.",
        "Months and years have their real lengths, and a move to or from summer time takes away or adds 3,600 seconds. There are no leap seconds.",
      ];
    }
    return [
      policy.divisor === "actual"
        ? "The period's `days` is the number of calendar days from `start` to `end`: months and years have their real lengths, and 29 February counts."
        : "The period's `days` is 30 for a monthly plan, 90 for a quarterly plan and 360 for an annual plan, whatever the calendar says.",
    ];
  },
};

const SHORT_MONTHS = {
  clamp:
    "In a month too short to have the anchor's day, the billing date is that month's last day. An anchor of 31 January 2023 bills monthly on 28 February, 31 March and 30 April.",
  roll_over:
    "In a month too short to have the anchor's day, the billing date rolls over to the first day of the next month. An anchor of 31 January 2023 bills monthly on 1 March, 31 March and 1 May.",
  stick:
    "If the anchor date is the last day of its month, every billing date is the last day of its month: an anchor of 30 April 2023 bills monthly on 31 May and 30 June. For any other anchor, the billing date in a month too short to have the anchor's day is that month's last day.",
};

export const monthEnds: Rule = {
  id: "R13",
  title: "Anchors late in the month",
  text: ({ policy }) => [
    SHORT_MONTHS[policy.month_end],
    "This holds for plans of every interval. Each billing date is worked out from the anchor, never from the billing date before it.",
  ],
};
