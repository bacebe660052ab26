import { along, decimal } from "../format.js";

export interface Series {
  readonly name: string;
  readonly kind: "reward" | "dense" | "floor";
  /** One for each tick, from 0 to 1. A gap is null. */
  readonly values: readonly (number | null | undefined)[];
}

const MOST_TICKS = 10;

/** Scores at evenly spaced ticks. The figures themselves belong in a table beside it. */
export function LineChart({
  title,
  ticks,
  series,
}: {
  title: string;
  ticks: readonly string[];
  series: readonly Series[];
}) {
  const place = (index: number) => (index + 0.5) / ticks.length;
  const pointsOf = ({ values }: Series) =>
    values.flatMap((value, index) => (typeof value === "number" ? { x: place(index), value, tick: ticks[index] } : []));
  const every = Math.ceil(ticks.length / MOST_TICKS);
  return (
    <>
      <figure class="plot curve" aria-label={title}>
        {[0, 0.5, 1].map((share) => (
          <span class="y-tick" style={{ bottom: along(share) }}>
            <span>{share}</span>
          </span>
        ))}
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          {series.map((line) => (
            <polyline
              class={line.kind}
              points={pointsOf(line)
                .map(({ x, value }) => `${x},${1 - value}`)
                .join(" ")}
            />
          ))}
        </svg>
        {series
          .filter(({ kind }) => kind !== "floor")
          .flatMap((line) =>
            pointsOf(line).map(({ x, value, tick }) => {
              const label = `${tick}: ${line.name} ${decimal(value)}`;
              const style = { left: along(x), bottom: along(value) };
              return <span class={`mark ${line.kind}`} style={style} role="img" aria-label={label} title={label} />;
            }),
          )}
        {ticks.map(
          (tick, index) =>
            index % every === 0 && (
              <span class="x-tick" style={{ left: along(place(index)) }}>
                {tick}
              </span>
            ),
        )}
      </figure>
      {series.length > 1 && (
        <p class="legend note">
          {series.map(({ name, kind }) => (
            <span class={kind}>{name}</span>
          ))}
        </p>
      )}
    </>
  );
}
