/** A billing policy's choices in few words, for short prompts. */

export const BRIEF_ROUNDING = {
  half_away: "halves away from zero",
  half_even: "halves to even",
  toward_zero: "always toward zero",
  away_from_zero: "always away from zero",
};

export const BRIEF_SHORT_MONTHS = {
  clamp: "A month too short for that day bills on its last day.",
  roll_over: "A month too short for that day bills on the 1st of the next month.",
  stick:
    "If the anchor is its month's last day, so is every billing date. Otherwise a month too short for that day bills on its last day.",
};
