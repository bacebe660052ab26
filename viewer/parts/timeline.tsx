import type { Timeline } from "../../src/core/explanation.js";
import { along, counted } from "../format.js";
import { Card } from "./basics.js";

const DAY_MS = 86_400_000;
/** Pins nearer than this share of the width would overlap, so the later one goes a row up. */
const PIN_WIDTH = 0.045;

const dayOf = (date: string): number => Date.parse(date) / DAY_MS;

function stack(places: readonly number[]): number[] {
  const lastInRow: number[] = [];
  return places.map((place) => {
    const free = lastInRow.findIndex((last) => place - last >= PIN_WIDTH);
    const row = free === -1 ? lastInRow.length : free;
    lastInRow[row] = place;
    return row;
  });
}

export function TimelineCard({ timeline: { periods, events: unsorted } }: { timeline: Timeline }) {
  const events = unsorted.toSorted((a, b) => dayOf(a.date) - dayOf(b.date));
  const days = [...periods.flatMap(({ start, end }) => [start, end]), ...events.map(({ date }) => date)].map(dayOf);
  const [first, last] = [Math.min(...days), Math.max(...days)];
  const place = (date: string) => (dayOf(date) - first) / (last - first || 1);
  const rows = stack(events.map(({ date }) => place(date)));
  return (
    <Card title="Billing period" note={`${periods[0]?.start} to ${periods.at(-1)?.end}, in calendar days`}>
      <div class="timeline" style={{ "--rows": Math.max(0, ...rows) + 1 }}>
        {events.map(({ date, kind }, index) => (
          <span class="pin" data-kind={kind} style={{ left: along(place(date)), "--row": rows[index] ?? 0 }}>
            <span class="pin-head">{index + 1}</span>
          </span>
        ))}
        {periods.map(({ start, end }) => (
          <span class="period" style={{ left: along(place(start)), width: along(place(end) - place(start)) }}>
            {counted(dayOf(end) - dayOf(start), "day")}
            <time>{start}</time>
            {periods.length === 1 && <time class="end">{end}</time>}
          </span>
        ))}
      </div>
      <ol class="events">
        {events.map(({ date, label, kind }, index) => (
          <li data-kind={kind}>
            <span class="pin-head">{index + 1}</span>
            <time>{date}</time>
            <b>{label}</b> {kind.replaceAll("_", " ")}
          </li>
        ))}
      </ol>
    </Card>
  );
}
