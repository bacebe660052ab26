import { messageOf } from "../core/errors.js";
import { Shelf } from "../environments/shelf.js";
import { versionProblem } from "../report/review.js";
import type { Rollout, RunManifest } from "../runs/format.js";
import type { RolloutText } from "./api.js";

/** The transcript is shown even where this machine cannot explain it. */
export async function rolloutText(manifest: RunManifest, rollout: Rollout): Promise<RolloutText> {
  const { transcript, completion, duration_ms, workspace } = rollout;
  const text = { transcript, completion, duration_ms, workspace, explanation: null };
  if (!rollout.grade) return text;
  try {
    const environment = await new Shelf().get(manifest);
    const problem = versionProblem(manifest, environment);
    return problem ? { ...text, problem } : { ...text, explanation: await environment.explain(rollout.id, rollout) };
  } catch (error) {
    return { ...text, problem: messageOf(error) };
  }
}
