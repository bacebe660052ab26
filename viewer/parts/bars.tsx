import type { ComponentChildren } from "preact";
import type { Interval } from "../../src/runs/statistics.js";
import { along, percent, range, whole } from "../format.js";

const spanning = (from: number, to: number) => ({ left: along(from), width: along(to - from) });

/** A rate from 0 to 1, inside its interval. */
export function RateBar({ rate, interval }: { rate: number | null; interval?: Interval | null }) {
  const label = interval ? `${percent(rate)}, 95% interval ${range(interval, percent)}` : percent(rate);
  return (
    <span class="rate" role="img" aria-label={label} title={label}>
      <span class="fill" style={{ width: along(rate ?? 0) }} />
      {interval && <span class="whisker" style={spanning(...interval)} />}
    </span>
  );
}

/** A difference beside a line at zero, coloured only where its interval leaves zero out. */
export function DifferenceBar(props: { difference: number; interval: Interval; scale: Interval }) {
  const [least, most] = props.scale;
  const [low, high] = props.interval;
  const place = (value: number) => (value - least) / (most - least);
  return (
    <span
      class={`difference ${low > 0 ? "better" : ""} ${high < 0 ? "worse" : ""}`}
      style={{ "--zero": along(place(0)) }}
      aria-hidden="true"
    >
      <span class="span" style={spanning(place(low), place(high))} />
      <span class="dot" style={{ left: along(place(props.difference)) }} />
    </span>
  );
}

export interface Bar {
  readonly label: ComponentChildren;
  readonly count: number;
  /** Drawn hatched, after `count`. */
  readonly possible?: number;
  readonly href?: string;
  readonly title?: string;
  readonly isMuted?: boolean;
}

export function BarChart({ bars }: { bars: readonly Bar[] }) {
  const longest = Math.max(...bars.map(({ count, possible = 0 }) => count + possible));
  return (
    <ol class="bars">
      {bars.map(({ label, count, possible = 0, href, title, isMuted }) => (
        <li>
          <a href={href} title={title} class={isMuted ? "muted-bar" : undefined}>
            <span class="bar-label">{label}</span>
            <span class="bar">
              {count > 0 && <span class="certain" style={{ width: along(count / longest) }} />}
              {possible > 0 && <span class="possible" style={{ width: along(possible / longest) }} />}
            </span>
            <span class="number">
              {whole(count)}
              {possible > 0 && <span class="note"> +{whole(possible)}</span>}
            </span>
          </a>
        </li>
      ))}
    </ol>
  );
}
