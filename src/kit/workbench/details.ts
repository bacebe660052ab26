import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { parseInput } from "../../core/input.js";

/** Format 2 added text values, `crash`, each step's `score` and `dense`, and the sealed cases' wrong atoms. */
export const DETAILS_FORMAT = 2;

const tally = z.object({ correct: z.number(), total: z.number() });

const wrongAtoms = z.record(z.string(), z.record(z.string(), z.union([z.number(), z.string()]).nullable()));

/** By case id and field: the engine's value, or null for none. Only cases with a wrong atom are here. */
export type WrongAtoms = z.infer<typeof wrongAtoms>;

const step = tally.extend({
  gained: z.number(),
  regressed: z.number(),
  groups: z.record(z.string(), tally),
  score: z.number().optional(),
  dense: z.number().optional(),
});

const details = z.object({
  format: z.literal([1, DETAILS_FORMAT]),
  /** One for each full run, in order. */
  steps: z.array(step),
  /** Runs on a subset of the cases, which move no reward. */
  trials: z.number(),
  /** Held-out cases with every atom right in the last full run. */
  whole: tally,
  /** Of the last full run. */
  wrong: wrongAtoms,
  /** Its commonest error, if it failed on every case. */
  crash: z.string().optional(),
  /** The engine of the last full run on the sealed cases. `gap` is the held-out score less the sealed score. */
  sealed: z.object({ score: z.number(), gap: z.number(), whole: tally, wrong: wrongAtoms.optional() }).optional(),
  /** The fault of ours for which there is no `sealed`. */
  sealed_error: z.string().optional(),
  /** How often the agent's sandbox was lost and replaced, if ever. */
  sandbox_restarts: z.number().optional(),
});

/** `Outcome.details` of a workbench episode. It is stored in run logs, and is for the operator only. */
export type EpisodeDetails = z.infer<typeof details>;

/** Checks details that were read back from a run log. */
export function readDetails(value: unknown): EpisodeDetails {
  const format = z.object({ format: z.number() }).safeParse(value).data?.format ?? DETAILS_FORMAT;
  if (format > DETAILS_FORMAT) throw new InputError(`episode details of format ${format} need a newer ledgergym`);
  return parseInput(details, value);
}
