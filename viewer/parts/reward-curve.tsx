import type { GradedStep, Tally } from "../../src/core/explanation.js";
import { naturalOrder } from "../../src/report/collections.js";
import { along, counted, percent, whole } from "../format.js";

const MOST_TICKS = 12;
const MOST_LABELS = 24;

const shareOf = (tally?: Tally): number => (tally?.total ? tally.correct / tally.total : 0);

/** Starts at nothing right, before the first step. It stretches to fill its box; the stroke does not. */
function Area({ shares }: { shares: readonly number[] }) {
  const line = [0, ...shares].map((share, step) => `${step / shares.length},${1 - share}`).join(" ");
  return (
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      <polygon points={`${line} 1,1`} />
      <polyline points={line} />
    </svg>
  );
}

function StepMark({ step, index, count }: { step: GradedStep; index: number; count: number }) {
  const left = along((index + 1) / count);
  const change = `${whole(step.gained)} gained, ${whole(step.regressed)} regressed`;
  const label = `Step ${index + 1}: ${percent(shareOf(step))} right; ${change}`;
  return (
    <>
      <span
        class={step.regressed > 0 ? "mark regressed" : "mark"}
        style={{ left, bottom: along(shareOf(step)) }}
        role="img"
        aria-label={label}
        title={label}
      >
        {step.regressed > 0 && count <= MOST_LABELS && <span>−{whole(step.regressed)}</span>}
      </span>
      {(index + 1) % Math.ceil(count / MOST_TICKS) === 0 && (
        <span class="x-tick" style={{ left }}>
          {index + 1}
        </span>
      )}
    </>
  );
}

export function RewardCurve({ steps }: { steps: readonly GradedStep[] }) {
  const last = steps.at(-1);
  const chapters = Object.keys(last?.groups ?? {}).sort(naturalOrder);
  return (
    <>
      <figure class="plot curve" aria-label={`Share right over ${counted(steps.length, "graded step")}`}>
        {[0, 0.5, 1].map((share) => (
          <span class="y-tick" style={{ bottom: along(share) }}>
            <span>{along(share)}</span>
          </span>
        ))}
        <Area shares={steps.map(shareOf)} />
        {steps.map((step, index) => (
          <StepMark step={step} index={index} count={steps.length} />
        ))}
      </figure>
      <div class="multiples">
        {chapters.map((chapter) => (
          <figure>
            <figcaption>
              <span class="chapter" title={chapter}>
                {chapter}
              </span>
              <b>{percent(shareOf(last?.groups[chapter]))}</b>
            </figcaption>
            <div class="plot">
              <Area shares={steps.map(({ groups }) => shareOf(groups[chapter]))} />
            </div>
          </figure>
        ))}
      </div>
    </>
  );
}
