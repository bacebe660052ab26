import type { Cancellable, Outcome } from "../../core/environment.js";
import type { Assignment } from "./assignment.js";
import { readCompletion } from "./completion.js";
import type { EpisodeDetails } from "./details.js";
import { refuseForbidden } from "./forbidden.js";
import { Ledger } from "./ledger.js";
import { Refusal } from "./refusal.js";
import { requireWithinLimits } from "./workspace.js";

/** Grades an engine's source, or a bundle, as one full run. Only a fault of ours rejects. */
export async function gradeCompletion(
  assignment: Assignment,
  completion: string,
  { sealed = false, signal }: Cancellable & { readonly sealed?: boolean } = {},
): Promise<Outcome & { details: EpisodeDetails }> {
  const ledger = new Ledger(assignment);
  let isReadable = false;
  try {
    const engine = readCompletion(assignment, completion);
    isReadable = true;
    await requireWithinLimits(engine.files);
    refuseForbidden(engine.files, [], assignment.forbidden);
    await ledger.fullRun(engine, signal);
    return await ledger.outcome({ sealed, signal });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const idle = await ledger.outcome({ sealed: false });
    return { ...idle, completion, grade: { ...idle.grade, parse_failed: !isReadable, reason: error.message } };
  }
}
