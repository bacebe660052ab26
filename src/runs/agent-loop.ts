import type { Episode, Outcome, Step, ToolSpec } from "../core/environment.js";
import { publishedSchema } from "../core/tool-schema.js";
import { addTokens, type Message, NO_TOKENS, type ToolCall, type Truncation } from "./format.js";
import { mayBeOverflow, recapOf } from "./fresh-context.js";
import { parseArguments, type Reply } from "./model/dialect.js";
import { isUnexplained, ModelFault } from "./model/fault.js";
import { NOTICES } from "./notices.js";
import type { Player } from "./player.js";
import { promptMessages, toolMessage } from "./rollout.js";
import { DEFAULTS, type Settings } from "./settings.js";

const MOST_CUT_REPLIES_IN_A_ROW = 3;
/** More suggest that the server's parser is at fault, which must not cost the model its score. */
const MOST_STALLS_IN_A_ROW = 5;
/** Restarts on a guess, with no change in the score. More suggest that the server refuses something else. */
const MOST_FRUITLESS_GUESSES = 3;
const STALLED = {
  bad_call: "the model's tool calls could not be parsed, again and again: check the server's tool-call parser",
  no_action: "the replies held no text and no tool call, again and again: check the server's parsers and chat template",
};

type Ending = "done" | "finished" | Truncation;

/** Plays one episode. The public fields hold what has happened so far, also after `run` has rejected. */
export class AgentLoop {
  /** Everything, in order. */
  readonly transcript: Message[];
  ending: Ending | undefined;
  tokens = NO_TOKENS;
  turns = 0;
  retries = 0;
  notices = 0;
  readonly #tools: readonly ToolSpec[];
  /** What the model is sent: the transcript, until a full window makes it start afresh. */
  #context: Message[];
  #workMs = 0;
  #score = 0;
  #cutInARow = 0;
  #stallsInARow = 0;
  #fruitlessGuesses = 0;

  constructor(
    private readonly episode: Episode,
    private readonly player: Player,
    private readonly limits: Settings,
    private readonly signal: AbortSignal,
  ) {
    this.transcript = promptMessages(episode.task);
    this.#context = promptMessages(episode.task);
    // The kit's schemas are already so, but an environment need not be built with the kit.
    this.#tools = episode.tools.map((tool) => ({ ...tool, input_schema: publishedSchema(tool.input_schema) }));
  }

  async run(): Promise<Outcome> {
    if (this.#tools.length === 0) this.ending = (await this.#ask()).cutOff ?? "done";
    while (!this.ending) this.ending = this.#limitReached() ?? (await this.#takeTurn());
    this.signal.throwIfAborted();
    return this.episode.finish(this.transcript.findLast(({ role }) => role === "assistant")?.content);
  }

  #limitReached(): Truncation | undefined {
    const { max_turns = DEFAULTS.max_turns, max_total_tokens = Infinity } = this.limits;
    if (this.turns >= max_turns) return "max_turns";
    if (this.tokens.input + this.tokens.output >= max_total_tokens) return "max_total_tokens";
    return this.#outOfTime() ? "max_time" : undefined;
  }

  #outOfTime(): boolean {
    return this.#workMs >= (this.limits.max_time ?? Infinity) * 1000;
  }

  /** Undefined while the episode goes on. */
  async #takeTurn(): Promise<Ending | undefined> {
    const reply = await this.#askWithinWindow().catch((error) => {
      if (error instanceof ModelFault && error.kind === "bad_call") return error;
      throw error;
    });
    if (reply === "too long") return "context";
    if (reply instanceof ModelFault) return this.#answerStall("bad_call", reply.message);

    const calls = reply.message.tool_calls ?? [];
    for (const call of calls) {
      const step = await this.#call(call, reply.cutOff !== null && call === calls.at(-1));
      if (step.finished) return "finished";
      if (this.#outOfTime()) return "max_time";
    }
    this.#cutInARow = reply.cutOff ? this.#cutInARow + 1 : 0;
    if (reply.cutOff && this.#cutInARow === MOST_CUT_REPLIES_IN_A_ROW) return reply.cutOff;
    if (calls.length > 0) return undefined;
    if (reply.stall) return this.#answerStall(reply.stall);
    return reply.cutOff ? this.#tell(NOTICES.cut_reply) : "done";
  }

  async #ask(isProbe = false): Promise<Reply> {
    this.signal.throwIfAborted();
    const onRetry = () => {
      this.retries += 1;
    };
    const question = { messages: this.#context, tools: this.#tools, number: this.turns, isProbe, onRetry };
    const reply = await this.player.reply({ taskId: this.episode.task.id, ...question }, this.signal);
    this.turns += 1;
    this.tokens = addTokens(this.tokens, reply.tokens);
    this.#workMs += reply.durationMs;
    this.#add(reply.message);
    return reply;
  }

  /** A task that never fitted is not the model's failure, and rejects. */
  async #askWithinWindow(): Promise<Reply | "too long"> {
    try {
      return await this.#ask();
    } catch (error) {
      const work = this.#context.slice(this.episode.task.prompt.length);
      if (!(error instanceof ModelFault) || this.turns === 0 || !mayBeOverflow(error, work)) throw error;
      if (error.kind !== "context") this.#fruitlessGuesses += 1;
      if (this.#fruitlessGuesses > MOST_FRUITLESS_GUESSES) throw error;
      return this.#askAfresh(work, error);
    }
  }

  /** Tries with a recap, then without. "too long" only where the server said that not even that fits. */
  async #askAfresh(work: readonly Message[], overflow: ModelFault): Promise<Reply | "too long"> {
    const isGuess = overflow.kind !== "context";
    let last = overflow;
    this.#cutInARow = 0;
    for (const recap of new Set([recapOf(work), recapOf([])])) {
      this.#context = promptMessages(this.episode.task);
      this.#tell(recap);
      try {
        return await this.#ask(isGuess);
      } catch (error) {
        if (!(error instanceof ModelFault && (error.kind === "context" || isUnexplained(error)))) throw error;
        last = error;
      }
    }
    if (last.kind === "context") return "too long";
    throw last;
  }

  #answerStall(stall: NonNullable<Reply["stall"]>, serverSaid?: string): undefined {
    this.#stallsInARow += 1;
    if (this.#stallsInARow > MOST_STALLS_IN_A_ROW) throw new ModelFault("bad_call", serverSaid ?? STALLED[stall]);
    return this.#tell(serverSaid ? `${NOTICES[stall]}\n${serverSaid}` : NOTICES[stall]);
  }

  async #call(call: ToolCall, cutOff: boolean): Promise<Step> {
    const input = parseArguments(call.arguments);
    const startedAt = Date.now();
    this.signal.throwIfAborted();
    const refusal = cutOff ? NOTICES.cut_call : NOTICES.bad_arguments;
    const step = cutOff || !input ? this.#refuse(refusal) : await this.episode.call(call.name, input);
    this.#workMs += Date.now() - startedAt;
    this.#stallsInARow = 0;
    if (step.score !== this.#score) this.#fruitlessGuesses = 0;
    this.#score = step.score;
    const spent = step.reward === null ? 0 : this.tokens.input + this.tokens.output;
    this.#add({ ...toolMessage(call, step), ...(spent > 0 && { tokens_spent: spent }) });
    return step;
  }

  #refuse(output: string): Step {
    this.notices += 1;
    return { output, isError: true, reward: null, score: this.#score, finished: false, metadata: {} };
  }

  #tell(notice: string): undefined {
    this.notices += 1;
    this.#add({ role: "user", content: notice });
  }

  #add(message: Message): void {
    this.transcript.push(message);
    // Cutting text short can split a surrogate pair, and providers refuse half of one.
    const sent =
      message.role === "assistant" ? message : { ...message, content: Buffer.from(message.content).toString() };
    this.#context.push(sent);
  }
}
