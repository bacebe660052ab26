import type { Environment, Move } from "../core/environment.js";
import { NO_TOKENS } from "./format.js";
import { ModelClient, type Question, type TimedReply } from "./model/client.js";
import { assistantMessage } from "./model/dialect.js";
import type { Settings } from "./settings.js";

export interface Turn extends Question {
  readonly taskId: string;
}

/** A model or a built-in policy. Both go through the same loop. */
export interface Player {
  reply(turn: Turn, signal: AbortSignal): Promise<TimedReply>;
  readonly apiKey?: string;
}

export function createPlayer(environment: Environment, settings: Settings, onNotice?: (text: string) => void): Player {
  if (settings.policy === undefined) return new ModelClient(settings, onNotice);
  const policy = environment.policy(settings.policy);
  return {
    async reply({ taskId, number }) {
      const move = (await policy(taskId))[number] ?? { reply: "" };
      return { message: messageFor(move, number), cutOff: null, tokens: NO_TOKENS, durationMs: 0 };
    },
  };
}

function messageFor(move: Move, turn: number) {
  if ("reply" in move) return assistantMessage(move.reply, "", []);
  return assistantMessage(move.say ?? "", "", [
    { id: `call_${turn}`, name: move.tool, arguments: JSON.stringify(move.input) },
  ]);
}
