/** OpenAI's Responses API, with nothing stored on the server: reasoning comes encrypted, and goes back each turn. */
import type { Part } from "../../core/content.js";
import type { Message, Tokens } from "../format.js";
import {
  argumentsToSendBack,
  assistantMessage,
  bearer,
  type Conversation,
  type Dialect,
  type Reply,
  type ReplyReader,
  tokensFrom,
} from "./dialect.js";
import { replyOf } from "./ending.js";
import { faultFromEvent } from "./read-error.js";

interface Item {
  readonly type: string;
  readonly id?: string;
  readonly phase?: string | null;
  readonly content?: readonly Piece[] | null;
  readonly summary?: readonly Piece[];
  readonly encrypted_content?: string | null;
  readonly call_id?: string;
  readonly name?: string;
  readonly arguments?: string;
}

interface Piece {
  readonly text?: string;
  readonly refusal?: string;
}

interface Response {
  readonly status?: string;
  readonly error?: unknown;
  readonly incomplete_details?: { reason?: string } | null;
  readonly output?: readonly Item[];
  readonly usage?: {
    input_tokens?: number;
    output_tokens?: number;
    total_tokens?: number;
    input_tokens_details?: { cached_tokens?: number };
    output_tokens_details?: { reasoning_tokens?: number };
  } | null;
}

/** A stream event, or a whole response, which has no `type`. */
interface Event extends Response {
  readonly type?: string;
  readonly response?: Response;
  readonly item?: Item;
  readonly delta?: unknown;
}

const LAST_EVENT = /^response\.(completed|incomplete|failed|cancelled)$/;
const QUIRKS = {
  noEncryptedReasoning: /encrypted.content.{0,20}not supported/i,
  noSummary: /reasoning.summar/i,
};

/** Each reply's items, as they must be sent back. */
const asReceived = new WeakMap<Message, readonly Item[]>();

export const responses: Dialect<keyof typeof QUIRKS> = {
  path: (base) => `${base.replace(/\/(responses|chat\/completions)$/, "")}/responses`,
  headers: bearer,
  quirks: QUIRKS,
  body: ({ messages, tools }, { model, max_tokens, temperature, reasoning_effort: effort, stream = true }, quirks) => ({
    model,
    input: messages.flatMap(itemsOf),
    ...(tools.length > 0 && {
      // Strict tools, the default here, would have to be given every optional parameter.
      tools: tools.map(({ name, description, input_schema }) => ({
        type: "function",
        name,
        description,
        parameters: input_schema,
        strict: false,
      })),
    }),
    max_output_tokens: max_tokens,
    temperature,
    ...(effort && { reasoning: { effort, summary: quirks.has("noSummary") ? undefined : "auto" } }),
    store: false,
    ...(!quirks.has("noEncryptedReasoning") && { include: ["reasoning.encrypted_content"] }),
    stream,
  }),
  reader: (conversation) => new ResponseReader(conversation),
};

function itemsOf(message: Message): readonly object[] {
  const { role, content } = message;
  if (role === "assistant") return asReceived.get(message) ?? [];
  if (role === "tool") return [{ type: "function_call_output", call_id: message.tool_call_id, output: content }];
  return [{ role, content: message.parts?.map(inputOf) ?? content }];
}

function inputOf(part: Part): object {
  if (part.type === "text") return { type: "input_text", text: part.text };
  if (part.type === "file") return { type: "input_file", ...part.file };
  return { type: "input_image", image_url: part.image_url.url, detail: "auto" };
}

class ResponseReader implements ReplyReader {
  readonly #streamed: Item[] = [];
  #response: Response = {};

  constructor(private readonly conversation: Conversation) {}

  take(event: Event): boolean {
    const { type, item, response } = event;
    if (response?.error) throw faultFromEvent(response.error);
    if (type === "response.output_item.done" && item) this.#streamed.push(item);
    if (type === undefined) this.#response = event;
    const status = LAST_EVENT.exec(type ?? "")?.[1];
    if (status) this.#response = { status, ...response };
    return Boolean(event.delta || item);
  }

  finish(): Reply {
    const { output, status = "", incomplete_details } = this.#response;
    // Some servers do not repeat the items in the last event.
    const items = output?.length ? output : this.#streamed;
    const ofType = (wanted: string) => items.filter(({ type }) => type === wanted);
    const said = ofType("message").map(({ content }) => textsOf(content).join(""));
    const thought = ofType("reasoning").flatMap(({ content, summary }) => textsOf(content?.length ? content : summary));
    const calls = ofType("function_call").map(({ call_id, name, arguments: text }) => ({
      id: call_id ?? "",
      name: name ?? "",
      arguments: text ?? "",
    }));
    const message = assistantMessage(said.join("\n\n"), thought.join("\n\n"), calls);
    asReceived.set(message, toSendBack(items));
    // Commentary is what a model says on its way to a call or an answer.
    const isPaused = status === "completed" && items.at(-1)?.phase === "commentary";
    const reason = incomplete_details?.reason || (isPaused ? "commentary" : status);
    return replyOf(message, reason, tokensOf(this.#response), this.conversation);
  }
}

const textsOf = (pieces: Item["content"]): string[] => (pieces ?? []).map(({ text, refusal }) => text ?? refusal ?? "");

/** The API refuses reasoning that nothing follows or that it would have to look up, and an id without its reasoning. */
function toSendBack(items: readonly Item[]): Item[] {
  const followed = items.slice(0, items.findLastIndex(({ type }) => type !== "reasoning") + 1);
  const kept = followed.filter((item) => item.type !== "reasoning" || item.encrypted_content || item.content?.length);
  return kept.map((item) => ({
    ...item,
    ...(item.type === "function_call" && { arguments: argumentsToSendBack(item.arguments ?? "") }),
    ...(kept.length < followed.length && { id: undefined }),
  }));
}

function tokensOf({ usage }: Response): Tokens {
  return tokensFrom({
    input: usage?.input_tokens,
    output: usage?.output_tokens,
    total: usage?.total_tokens,
    cached: usage?.input_tokens_details?.cached_tokens,
    reasoning: usage?.output_tokens_details?.reasoning_tokens,
  });
}
