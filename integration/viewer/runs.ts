/** Runs for the viewer to show: real tasks and grades, with the built-in policies' mistakes in place of a model's. */
import { Random } from "../../src/core/random.js";
import { loadEnvironment } from "../../src/environments/registry.js";
import { evaluate } from "../../src/runs/evaluate.js";
import { RunWriter } from "../../src/runs/writer.js";

const proration = await loadEnvironment("proration-bench");

const REPEATS = 4;

const SLIPS = [
  ["bug:utc-date", 9],
  ["bug:30-day-month", 3],
  ["bug:credits-first-plan", 5],
  ["bug:adds-percentages", 8],
  ["bug:honours-expired-coupon", 5],
  ["bug:tier-mode-swapped", 6],
  ["bug:tax-before-discount", 2],
  ["bug:ignores-downgrade-policy", 3],
  ["bug:truncates", 1],
] as const;

export const startRun = (folder: string, player: string) =>
  RunWriter.create(folder, {
    env: proration.name,
    env_version: proration.version,
    source: "eval",
    player,
    settings: { model: player, max_tokens: 8192 },
    tasks: null,
  });

export async function addRollout(writer: RunWriter, id: string, reply: string, { repeat = 0, reasoning = "" } = {}) {
  const task = await proration.task(id);
  writer.append({
    task,
    repeat,
    transcript: [...task.prompt, { role: "assistant", content: reply, reasoning }],
    result: { grade: await proration.grade(id, reply), completion: reply },

    startedAt: Date.now(),
  });
}

async function replyOf(policy: string, id: string) {
  const [move] = await proration.policy(policy)(id);
  return "reply" in move ? move.reply : "";
}

/** Slips more often at higher levels: it tries up to `carelessness` bugs a level, and keeps the first that bites. */
async function carelessReply(id: string, carelessness: number, random: Random) {
  if (random.chance(0.02)) return "I am not sure.";
  const { labels } = await proration.task(id);
  for (let tries = random.int(0, Math.round(carelessness * Number(labels.level))); tries > 0; tries--) {
    const reply = await replyOf(random.weighted(SLIPS), id);
    if (!(await proration.grade(id, reply)).exact) return reply;
  }
  return replyOf("oracle", id);
}

export async function writeMixedRun(folder: string, player: string, carelessness: number, num_tasks: number) {
  const writer = await startRun(folder, player);
  const tasks = proration.select({ num_tasks });
  for (let index = 0; index < tasks.size; index++) {
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      const id = tasks.idAt(index);
      const reply = await carelessReply(id, carelessness, new Random(player, id, repeat));
      await addRollout(writer, id, reply, { repeat, reasoning: "First the period, then each change in time order." });
    }
  }
  writer.close();
}

/** One episode that gains, regresses and gains again. */
export async function writeTaxRun(out: string) {
  const tax = await loadEnvironment("tax1040");
  const engines = ["all-zero", "copy-boxes", "all-zero", "copy-boxes"];
  const moves = async (id: string) =>
    (await Promise.all(engines.map((name) => tax.policy(name)(id)))).flat().filter((move) => "tool" in move);
  await evaluate({ environment: { ...tax, policy: () => moves }, policy: "back-and-forth", out });
}
