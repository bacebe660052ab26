/** The one place that reads a provider's error. test/runs/model/real-errors.ts has the errors behind each pattern. */

import type { IncomingHttpHeaders } from "node:http";
import { parsedIfJson } from "../../core/input.js";
import { type FaultKind, ModelFault } from "./fault.js";

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"), "i");

const BAD_CALL = anyOf(
  /tool_use_failed|malformed_function_call/,
  /(error parsing|failed to parse) (tool call|input at)/,
);
// Brief limits are often worded as quotas, and point to a billing page, so neither word tells that money has run out.
const OUT_OF_CREDIT = anyOf(
  /insufficient[_ ](quota|balance|credit|funds)|exceeded_current_quota|billing_(error|hard_limit|not_active)/,
  /credit balance is too low|out of credits|(used|exhausted) all (available |your )?credits/,
  /budget[_ ](has been )?exceeded|spending limit|specified (\w+ )?API usage limits/,
);
const RATE_LIMIT = anyOf(/rate.?limit|too.many.requests|throttl|resource_exhausted/, /per (minute|day)|please wait/);
const FILTERED = anyOf(/content[_ ](filter|policy|management)|ResponsibleAIPolicy|requires moderation|invalid_prompt/);
const BAD_KEY_OR_MODEL = anyOf(
  /(invalid|incorrect).api.key|api.key not valid|authentication_error|model_not_found|not_found_error/,
  /(invalid|unknown) model|not a valid model|model\b.{0,120}(not found|not exist)/,
);
const OVERFLOW = anyOf(
  /context[ _](length|window|size|limit)|maximum (model|prompt|input) length|model token limit/,
  /(prompt|input) (is )?too (long|large)|request_too_large|too many (input )?tokens|reduce the length/,
  /(input|prompt) tokens? (count|exceed)|`inputs` tokens|current length is \d+|max_tokens must be at least 1/,
);
/** A server that has measured the request will refuse it again, whatever status it gives. */
const MEASURED = /context_length_exceeded|exceed_context_size|\d{3,} tokens/i;
const PASSING = anyOf(/overloaded|unavailable|timed? ?out|try again later/);
const PASSING_STATUSES = [408, 409, 425];

/** What a server cannot do at all, whatever status it gives, and what the user can do about it. */
const LACKS: readonly (readonly [RegExp, string])[] = [
  [
    /\b(use|only (supported|available) (in|on|via|through|with))( the)? \W{0,2}(v1\/responses|responses (api|endpoint))/i,
    "This model needs the Responses API: add --provider openai-responses.",
  ],
  [
    /(not support|that support) (tool|function)|enable-auto-tool-choice|requires --jinja/i,
    "This environment needs tool calls: turn them on in the server, or choose another model.",
  ],
  [
    /(not support|that support) (image|file|pdf)|(image|file|pdf)\w* (input )?is (not|only) supported|not a multimodal/i,
    "These tasks hold pictures or files: choose a model that reads them, or another --variant.",
  ],
];

const FLAGS: readonly (readonly [RegExp, string])[] = [
  [/reasoning.effort|adaptive|\beffort\b|not support thinking/i, "Change --reasoning-effort, or leave it out."],
  [/temperature/i, "Change --temperature, or leave it out."],
  [/max_(completion_|output_)?tokens/i, "Change --max-tokens."],
  [/\bstream\b/i, "Add --no-stream."],
  [
    /(unsupported|unknown|unrecognized)[_ ](parameter|value|request argument)|extra inputs are not|tool_choice|top_[pk]/i,
    "Change --extra-body, where null removes a field.",
  ],
];

/** What to tell a user whose setting was refused with this message. */
export const adviceFor = (message: string): string | undefined =>
  [...LACKS, ...FLAGS].find(([words]) => words.test(message))?.[1];

export function faultFromResponse(status: number, headers: IncomingHttpHeaders, body: string): ModelFault {
  const said = gather(body);
  const moved = headers.location && `moved to ${headers.location.split("?")[0]}`;
  const message = `HTTP ${status}: ${moved || messageOf(said, body)}`;
  return new ModelFault(kindOf([status, ...statusesIn(said)], said), message, retryAfterMs(headers));
}

/** An error inside a response that began with 200. Routers put the upstream status in its `code`. */
export function faultFromEvent(error: unknown): ModelFault {
  const said = gather(error);
  const message = `the reply ended in an error: ${messageOf(said, JSON.stringify(error))}`;
  return new ModelFault(kindOf(statusesIn(said), said), message);
}

/** `statuses` go from the outermost in, and there may be none. */
function kindOf(statuses: readonly number[], { messages, codes }: Said): FaultKind {
  const text = [...codes, ...messages].join(" ");
  const [status] = statuses;
  // First, because such an error quotes the model, which may have written any of the other words.
  if (BAD_CALL.test(text)) return "bad_call";
  if (status === 402 || OUT_OF_CREDIT.test(text)) return "quota";
  if (statuses.includes(429) || RATE_LIMIT.test(text)) return "rate_limit";
  if (LACKS.some(([words]) => words.test(text))) return "setting";
  if (FILTERED.test(text)) return "blocked";
  if (status && (status < 400 || [401, 403, 404, 405, 407].includes(status))) return "setup";

  const byServer = statuses.length > 0 && statuses.every((code) => code >= 500);
  if (status === 413 || OVERFLOW.test(text)) return byServer && !MEASURED.test(text) ? "crowded" : "context";
  if (statuses.some((code) => code > 500 || PASSING_STATUSES.includes(code)) || PASSING.test(text)) return "passing";
  if (byServer) return "server_error";
  if (BAD_KEY_OR_MODEL.test(text)) return "setup";
  if (!status) return "server_error";
  return FLAGS.some(([words]) => words.test(text)) ? "setting" : "rejected";
}

interface Said {
  readonly messages: string[];
  readonly codes: string[];
}

/** Other fields can echo the request, or what the model wrote. */
const TEXT_FIELDS = ["message", "msg", "detail", "details", "error", "errors", "innererror", "metadata", "raw"];
const CODE_FIELDS = ["code", "type", "status", "status_code"];
const DEEPEST_NESTING = 12;
const MOST_ERRORS_READ = 5;
const LONGEST_MESSAGE_READ = 4000;

/** Each gateway wraps the error of the server behind it, often as JSON inside a string. */
function gather(value: unknown, said: Said = { messages: [], codes: [] }, depth = 0): Said {
  if (depth > DEEPEST_NESTING) return said;
  const error = typeof value === "string" ? parsedIfJson(value) : value;
  if (typeof error === "string") {
    if (error.trim()) said.messages.push(error.slice(0, LONGEST_MESSAGE_READ));
  } else if (Array.isArray(error)) {
    for (const item of error.slice(0, MOST_ERRORS_READ)) gather(item, said, depth + 1);
  } else if (typeof error === "object" && error !== null) {
    const fields = error as Record<string, unknown>;
    said.codes.push(...CODE_FIELDS.flatMap((name) => (fields[name] ? [JSON.stringify(fields[name])] : [])));
    for (const name of TEXT_FIELDS) gather(fields[name], said, depth + 1);
    const parameter = fields.param ?? fields.loc;
    if (parameter) said.messages.push(`(about ${[parameter].flat().join(".")})`);
  }
  return said;
}

const statusesIn = ({ codes }: Said): number[] =>
  codes.flatMap((code) => /^"?([45]\d\d)"?$/.exec(code)?.[1] ?? []).map(Number);

const messageOf = ({ messages }: Said, whole: string): string =>
  [...new Set(messages)].join(" ") || whole.slice(0, LONGEST_MESSAGE_READ) || "no explanation given";

function retryAfterMs(headers: IncomingHttpHeaders): number | undefined {
  const header = headers["retry-after"] ?? "";
  const readings = [Number(headers["retry-after-ms"]), Number(header) * 1000];
  if (Number.isNaN(Number(header))) readings.push(Date.parse(header) - Date.now());
  return readings.find((milliseconds) => milliseconds > 0);
}
