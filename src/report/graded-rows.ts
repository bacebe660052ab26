/** Reads the output of `ledgergym grade` as a run, so that a trainer's own rollouts can be reported on. */
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { z } from "zod";
import { InputError, messageOf } from "../core/errors.js";
import { parseInput } from "../core/input.js";
import { packageVersion } from "../core/package.js";
import type { Shelf } from "../environments/shelf.js";
import { readRows } from "../rows/read.js";
import { type Rollout, RUN_FORMAT_VERSION, type RunManifest } from "../runs/format.js";
import type { Warn } from "../runs/reader.js";
import { promptMessages, toRollout } from "../runs/rollout.js";
import { rolloutSchema } from "../runs/schema.js";

const scoredRow = rolloutSchema.shape.grade.unwrap().extend({ id: z.string(), completion: z.string().optional() });
const unscoredRow = z.object({ id: z.string().nullable(), reward: z.null(), reason: z.string() });

type Row = z.infer<typeof scoredRow> | z.infer<typeof unscoredRow>;

async function* rowsOf(file: string, onWarning?: Warn): AsyncGenerator<Row> {
  for await (const { value, problem, locate } of readRows(file)) {
    try {
      if (problem) throw new InputError(problem);
      yield unscoredRow.safeParse(value).data ?? parseInput(scoredRow, value);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onWarning?.(locate(`left out: ${messageOf(error)}`));
    }
  }
}

async function firstScored(file: string) {
  for await (const row of rowsOf(file)) if (row.reward !== null) return row;
  throw new InputError(`${file} has no scored row: give a run folder, or the output of \`ledgergym grade\``);
}

export async function openGradedRows(file: string, shelf: Shelf) {
  const first = await firstScored(file);
  const [env = "", idVersion = ""] = first.id.split(".");
  const environment = await shelf.find({ env });
  const { mtime } = await stat(file);
  const manifest: RunManifest = {
    format_version: RUN_FORMAT_VERSION,
    run_id: basename(file),
    created_at: mtime.toISOString(),
    ledgergym_version: packageVersion,
    env,
    env_version: /^v\d+$/.test(idVersion) ? idVersion : (environment?.version ?? idVersion),
    source: "grade",
    player: basename(file),
    settings: {},
    tasks: null,
  };

  async function* rollouts(onWarning?: Warn): AsyncGenerator<Rollout> {
    const repeats = new Map<string, number>();
    for await (const row of rowsOf(file, onWarning)) {
      const id = row.id ?? "no id";
      if (row.reward !== null && !id.startsWith(`${env}.`)) throw new InputError(`${file} mixes ${env} with ${id}`);
      const repeat = repeats.get(id) ?? 0;
      repeats.set(id, repeat + 1);
      // Without its environment, or a hidden split's secret, a task has no labels or prompt to show.
      const task = (await environment?.task(id).catch(() => undefined)) ?? { id, prompt: [], labels: {} };
      const played = { task, repeat, startedAt: mtime.getTime(), endedAt: mtime.getTime() };
      if (row.reward === null) {
        yield toRollout({ ...played, transcript: [], result: { error: row.reason } });
        continue;
      }
      const { id: _, completion = null, ...grade } = row;
      const reply = completion === null ? [] : [{ role: "assistant", content: completion } as const];
      yield toRollout({ ...played, transcript: [...promptMessages(task), ...reply], result: { grade, completion } });
    }
  }
  return { manifest, rollouts, scoresOnly: first.completion === undefined };
}
