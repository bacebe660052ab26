import type { Environment } from "../core/environment.js";
import { messageOf } from "../core/errors.js";
import { environmentProblem } from "../report/review.js";
import type { SavedRun } from "../report/saved-run.js";
import type { Rollout } from "../runs/format.js";
import type { RolloutText } from "./api.js";

/** The transcript is shown even where this machine cannot explain it. */
export async function rolloutText(
  { manifest, scoresOnly }: Pick<SavedRun, "manifest" | "scoresOnly">,
  environment: Environment | undefined,
  rollout: Rollout,
): Promise<RolloutText> {
  const { transcript, completion, duration_ms, workspace } = rollout;
  const text = { transcript, completion, duration_ms, workspace, explanation: null };
  if (!rollout.grade) return text;
  const problem = scoresOnly ? "the reply was not kept" : environmentProblem(manifest, environment);
  if (problem || !environment) return { ...text, problem };
  try {
    return { ...text, explanation: await environment.explain(rollout.id, rollout) };
  } catch (error) {
    return { ...text, problem: messageOf(error) };
  }
}
