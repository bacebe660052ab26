import type { Episode, Outcome, Step } from "../core/environment.js";
import { addTokens, type Message, NO_TOKENS, type ToolCall, type Truncation } from "./format.js";
import { recapOf } from "./fresh-context.js";
import { parseArguments, type Reply } from "./model/dialect.js";
import { ModelFault } from "./model/fault.js";
import type { Player } from "./player.js";
import { promptMessages, toolMessage } from "./rollout.js";
import { DEFAULTS, type Settings } from "./settings.js";

const MOST_CUT_REPLIES_IN_A_ROW = 3;
/** More suggest that the server's parser is at fault, which must not cost the model its score. */
const MOST_UNPARSED_REPLIES_IN_A_ROW = 5;
const UNPARSED_REPLY = "Nothing was run: the tool call in your last reply could not be parsed. Send it again.";
const CUT_REPLY = "Your reply was cut off at the token limit. Carry on, in smaller steps.";
const CUT_CALL = "Not run: your reply was cut off at the token limit during this call. Send it again in smaller parts.";
const MALFORMED_CALL = "Not run: the arguments must be one valid JSON object. Send the call again.";

/** Plays one episode. The public fields hold what has happened so far, also after `run` has rejected. */
export class AgentLoop {
  /** Everything, in order. */
  readonly transcript: Message[];
  tokens = NO_TOKENS;
  truncation: Truncation | null = null;
  turns = 0;
  /** What the model is sent: the transcript, until a full window makes it start afresh. */
  #context: Message[];
  #workMs = 0;
  #score = 0;
  #unparsedInARow = 0;

  constructor(
    private readonly episode: Episode,
    private readonly player: Player,
    private readonly limits: Settings,
    private readonly signal: AbortSignal,
  ) {
    this.transcript = promptMessages(episode.task);
    this.#context = promptMessages(episode.task);
  }

  async run(): Promise<Outcome> {
    this.truncation = await (this.episode.tools.length > 0 ? this.#work() : this.#answer());
    const outcome = await this.episode.finish(this.transcript.findLast(({ role }) => role === "assistant")?.content);
    // The signal that stops us may have killed the grader too.
    this.signal.throwIfAborted();
    return outcome;
  }

  async #answer(): Promise<Truncation | null> {
    return (await this.#ask()).cutOff;
  }

  /** Ends when the task is finished, the model calls no tool, or a limit is met, which it returns. */
  async #work(): Promise<Truncation | null> {
    for (let cutInARow = 0; ; ) {
      const limit = this.#limitReached();
      if (limit) return limit;
      const reply = await this.#askWithinWindow();
      if (reply === "too long") return "context";
      if (reply === "unparsed") continue;

      const calls = reply.message.tool_calls ?? [];
      for (const call of calls) {
        const step = await this.#call(call, reply.cutOff !== null && call === calls.at(-1));
        if (step.finished) return null;
        if (this.#outOfTime()) return "max_time";
      }
      cutInARow = reply.cutOff ? cutInARow + 1 : 0;
      if (cutInARow === MOST_CUT_REPLIES_IN_A_ROW) return reply.cutOff;
      if (calls.length > 0) continue;
      if (!reply.cutOff) return null;
      this.#add({ role: "user", content: CUT_REPLY });
    }
  }

  #limitReached(): Truncation | null {
    const { max_turns = DEFAULTS.max_turns, max_total_tokens = Infinity } = this.limits;
    if (this.turns >= max_turns) return "max_turns";
    if (this.tokens.input + this.tokens.output >= max_total_tokens) return "max_total_tokens";
    return this.#outOfTime() ? "max_time" : null;
  }

  #outOfTime(): boolean {
    return this.#workMs >= (this.limits.max_time ?? Infinity) * 1000;
  }

  async #ask(): Promise<Reply> {
    const { task, tools } = this.episode;
    this.signal.throwIfAborted();
    const turn = { taskId: task.id, number: this.turns, messages: this.#context, tools };
    const reply = await this.player.reply(turn, this.signal);
    this.turns += 1;
    this.#unparsedInARow = 0;
    this.tokens = addTokens(this.tokens, reply.tokens);
    this.#workMs += reply.durationMs;
    this.#add(reply.message);
    return reply;
  }

  /** "too long" if not even a fresh context fits. A task that never fitted is not the model's failure, and rejects. */
  async #askWithinWindow(): Promise<Reply | "too long" | "unparsed"> {
    const prompt = promptMessages(this.episode.task);
    for (let restarts = 0; restarts <= 2; restarts++) {
      if (restarts > 0) {
        // The second time round there is only a recap to recap, which leaves the bare notice.
        const recap = recapOf(this.#context.slice(prompt.length));
        this.#context = [...prompt];
        this.#add({ role: "user", content: recap });
      }
      try {
        return await this.#ask();
      } catch (error) {
        if (!(error instanceof ModelFault)) throw error;
        if (error.kind === "bad_call") return this.#answerUnparsed(error);
        if (error.kind !== "context" || this.turns === 0) throw error;
      }
    }
    return "too long";
  }

  #answerUnparsed(fault: ModelFault): "unparsed" {
    this.#unparsedInARow += 1;
    if (this.#unparsedInARow > MOST_UNPARSED_REPLIES_IN_A_ROW) throw fault;
    this.#add({ role: "user", content: `${UNPARSED_REPLY}\n${fault.message}` });
    return "unparsed";
  }

  async #call(call: ToolCall, cutOff: boolean): Promise<Step> {
    const input = parseArguments(call.arguments);
    const startedAt = Date.now();
    this.signal.throwIfAborted();
    const step =
      cutOff || !input ? this.#refusal(cutOff ? CUT_CALL : MALFORMED_CALL) : await this.episode.call(call.name, input);
    this.#workMs += Date.now() - startedAt;
    this.#score = step.score;
    this.#add(toolMessage(call, step));
    return step;
  }

  #refusal(output: string): Step {
    return { output, isError: true, reward: null, score: this.#score, finished: false, metadata: {} };
  }

  #add(message: Message): void {
    this.transcript.push(message);
    // Cutting text short can split a surrogate pair, and providers refuse half of one.
    const sent =
      message.role === "assistant" ? message : { ...message, content: Buffer.from(message.content).toString() };
    this.#context.push(sent);
  }
}
