import { ZONE_TABLE } from "../zones.js";
import { type BriefEdition, byOption, mayBe, type Sentences } from "./edition.js";
import { BRIEF_SHORT_MONTHS } from "./phrases.js";

export function calendarRules(edition: BriefEdition): Record<string, Sentences> {
  const { policy, downgrades, intricacies, histories, extensions, statement } = edition;
  const byDay = mayBe(edition, "time_unit", "day");
  const clocks = intricacies ? " on the billing time zone's clocks" : "";
  return {
    R1: [
      `Billing dates fall ${intricacies ? "every 1, 3 or 12 months, as the plans are billed," : "monthly"} on the anchor's day.`,
      "A period runs from one (start) up to, not including, the next (end).",
      !statement && `Bill only the ${histories ? "changes, in the period of the earliest" : "change, in its period"}.`,
      mayBe(edition, "time_unit", "second") &&
        `${policy ? "A period" : "If time_unit is second, a period"} begins and ends at the anchor's time (or midnight)${clocks}. ${policy ? "Give" : "In place of days, give"} its elapsed "seconds", and "remaining_seconds" from the change's instant.`,
    ],
    R2: [
      `A change's date is taken in the billing time zone${downgrades ? ", whatever offset its instant is written in" : ""}.`,
      intricacies && `The offsets are:\n${ZONE_TABLE}`,
    ],
    R3: [
      byDay && "remaining_days run up to, not including, end.",
      byDay &&
        byOption(edition, "change_day", {
          new: "Count from the change's date.",
          old: `Count from the day after${policy ? " the change's date" : ""}${extensions ? ", but a start (R20) from its own date" : ""}.`,
          new_unless_cancelled: extensions
            ? "Count from the change's date, but a cancellation (R20) from the day after."
            : "Count from the change's date.",
        }),
    ],
    R4: [
      byDay &&
        byOption(edition, "divisor", {
          actual: "days is the period's real length.",
          fixed_30: "days is 30 a month, and caps remaining_days.",
          "30_360": `${policy ? "days is 30 a month, and caps remaining_days" : "As fixed_30"}, but count 30 × the months apart + the difference in day of month, reading 31 as 30.`,
        }),
    ],
    R13: [
      intricacies && "Each billing date is worked out from the anchor.",
      intricacies && byOption(edition, "month_end", BRIEF_SHORT_MONTHS),
    ],
  };
}
