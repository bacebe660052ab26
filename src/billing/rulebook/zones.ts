const US =
  "from 02:00 standard time on the second Sunday of March to 02:00 summer time on the first Sunday of November";
const EUROPE = "from 01:00 UTC on the last Sunday of March to 01:00 UTC on the last Sunday of October";
const SYDNEY =
  "from 02:00 standard time on the first Sunday of October to 03:00 summer time on the first Sunday of April";
const AUCKLAND =
  "from 02:00 standard time on the last Sunday of September to 03:00 summer time on the first Sunday of April";

/** The zones that tasks use. The rulebook states their offsets, so no task tests recall of the tz database. */
const ZONE_GROUPS: readonly { readonly summer?: string; readonly offsets: Readonly<Record<string, string>> }[] = [
  {
    offsets: {
      UTC: "+00:00",
      "Pacific/Honolulu": "-10:00",
      "America/Sao_Paulo": "-03:00",
      "Asia/Kuwait": "+03:00",
      "Asia/Kolkata": "+05:30",
      "Asia/Kathmandu": "+05:45",
      "Asia/Tokyo": "+09:00",
    },
  },
  {
    summer: US,
    offsets: {
      "America/Los_Angeles": "-08:00",
      "America/Denver": "-07:00",
      "America/Chicago": "-06:00",
      "America/New_York": "-05:00",
    },
  },
  { summer: EUROPE, offsets: { "Europe/Berlin": "+01:00", "Europe/Helsinki": "+02:00" } },
  { summer: SYDNEY, offsets: { "Australia/Sydney": "+10:00" } },
  { summer: AUCKLAND, offsets: { "Pacific/Auckland": "+12:00" } },
];

export const TASK_ZONES: readonly string[] = ZONE_GROUPS.flatMap(({ offsets }) => Object.keys(offsets));

export const ZONE_TABLE = ZONE_GROUPS.map(({ summer, offsets }) => {
  const zones = Object.entries(offsets).map(([zone, offset]) => `${zone} ${offset}`);
  return `- ${zones.join(", ")}: ${summer ? `one hour ahead of that (summer time) ${summer}` : "all year"}.`;
}).join("\n");
