/** Effects on how the rest of a period is measured after a change. */
import { downToMultiple, excess, share, shareDown, upToMultiple } from "../arithmetic.js";
import { calendarDay } from "../calendar.js";
import { effect } from "./effect.js";

export const PRORATION_EFFECTS = [
  effect("utc_date", {
    step: "remaining_days",
    rule: "Take off 1 if the change's UTC date is after its local date, and add 1 if it is before. The result may be negative.",
    reason: "One service never converted timestamps to the customer's zone.",
    apply(days, at) {
      const utcHour = at.change.hour - at.account.profile.country.utcOffset;
      return days + Number(utcHour < 0) - Number(utcHour >= 24);
    },
  }),
  effect("cut_off_hour", {
    step: "remaining_days",
    rule: "Take off 1, but not below 0, if the change's local hour is {hour} or later.",
    reason: "Changes after the daily batch were processed the next day.",
    choices: { hour: [12, 14, 15, 17, 18] },
    apply: (days, at, { hour }) => (at.change.hour >= hour ? excess(days, 1) : days),
  }),
  effect("extra_day", {
    step: "remaining_days",
    rule: "Add 1 to the value.",
    reason: "A date range was counted with both of its ends.",
    apply: (days) => days + 1,
  }),
  effect("notice_period", {
    step: "remaining_days",
    rule: "Take off {days}, but not below 0.",
    reason: "Changes took effect only after a period of notice.",
    choices: { days: [1, 2, 3, 5, 7] },
    apply: (remaining, _, { days }) => excess(remaining, days),
  }),
  effect("started_weeks", {
    step: "remaining_days",
    rule: "Round the value away from zero to a multiple of 7, but to no more than the period's days.",
    reason: "The first version of the product was priced by the week.",
    apply: (days, at) => Math.min(upToMultiple(days, 7), at.period.days),
  }),
  effect("whole_weeks", {
    step: "remaining_days",
    rule: "Round the value toward zero to a multiple of 7.",
    reason: "Only complete weeks were thought worth adjusting.",
    reserved: true,
    apply: (days) => downToMultiple(days, 7),
  }),
  effect("free_tail", {
    step: "remaining_days",
    rule: "Use 0 if the value is {days} or less.",
    reason: "Changes close to renewal were left for the renewal to pick up.",
    choices: { days: [3, 5, 7, 10] },
    apply: (remaining, _, { days }) => (remaining <= days ? 0 : remaining),
  }),
  effect("next_business_day", {
    step: "remaining_days",
    rule: "Take off 2 if the change's local date is a Saturday and 1 if it is a Sunday, but not below 0.",
    reason: "Somebody had to approve each change, and nobody worked at weekends.",
    reserved: true,
    apply(days, at) {
      const { weekday } = calendarDay(at.period.start + at.change.day);
      return weekday >= 5 ? excess(days, 7 - weekday) : days;
    },
  }),
  effect("reductions_wait", {
    step: "remaining_days",
    rule: "Use 0 if the new rate is below the old rate.",
    reason: "Reductions took effect only at renewal.",
    apply: (days, at) => (at.newRate < at.oldRate ? 0 : days),
  }),
  effect("increases_wait", {
    step: "remaining_days",
    rule: "Use 0 if the new rate is above the old rate.",
    reason: "Growth was free until renewal, to encourage it.",
    apply: (days, at) => (at.newRate > at.oldRate ? 0 : days),
  }),
  effect("small_changes_ignored", {
    step: "remaining_days",
    rule: "Use 0 if the old and new rates differ by less than {amount}.",
    reason: "Small adjustments caused more tickets than they were worth.",
    choices: { amount: [2000, 3000, 5000] },
    reserved: true,
    apply: (days, at, { amount }) => (Math.abs(at.newRate - at.oldRate) < amount ? 0 : days),
  }),
  effect("fixed_divisor", {
    step: "divisor",
    rule: "Use {days}.",
    reason: "Every month was taken to have the same length.",
    choices: { days: [28, 30, 31] },
    apply: (_, __, { days }) => days,
  }),
  effect("calendar_month_divisor", {
    step: "divisor",
    rule: "Use the number of days in the calendar month of the change's local date.",
    reason: "The daily price came from the calendar month and not from the billing period.",
    reserved: true,
    apply: (_, at) => calendarDay(at.period.start + at.change.day).daysInMonth,
  }),
  effect("daily_rate_rounded", {
    step: "prorated",
    rule: "Use round(the rate being prorated / divisor) x remaining days.",
    reason: "A rounded daily price was stored and then multiplied.",
    apply: (_, at) => share(at.rate, 1, at.divisor) * at.remainingDays,
  }),
  effect("share_in_whole_percent", {
    step: "prorated",
    rule: "Use k% of the rate being prorated, where k is round(100 x remaining days / divisor).",
    reason: "The share of the period was kept to two decimal places.",
    reserved: true,
    apply: (_, at) => share(at.rate, share(100, at.remainingDays, at.divisor), 100),
  }),
  effect("prorated_truncated", {
    step: "prorated",
    rule: "Use the rate being prorated x remaining days / divisor, unrounded, then rounded toward zero to a multiple of {unit}.",
    reason: "Part periods were cut to a tidy figure.",
    choices: { unit: [10, 50, 100] },
    apply: (_, at, { unit }) => shareDown(at.rate, at.remainingDays, at.divisor * unit) * unit,
  }),
];
