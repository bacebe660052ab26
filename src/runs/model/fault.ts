import type { IncomingHttpHeaders } from "node:http";

/**
 * passing, rate_limit, unreachable: worth another try. rejected: this request will never work. context: it is too long.
 * setup, quota: no request will work until the user acts. bad_call: the server could not parse what the model wrote.
 */
export type FaultKind =
  "passing" | "rate_limit" | "unreachable" | "rejected" | "context" | "setup" | "quota" | "bad_call";

/** The endpoint gave no usable reply, so there is nothing to score. */
export class ModelFault extends Error {
  override readonly name = "ModelFault";

  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

const QUOTA_CODES = ["insufficient_quota", "billing_error", "billing_hard_limit_reached"];
const SETUP_CODES = ["invalid_api_key", "authentication_error", "model_not_found", "not_found_error"];
const PASSING_STATUSES = [408, 409, 425];
const LONGEST_ERROR_READ = 4000;

// Only OpenAI and llama.cpp have a code for a full context, and several servers answer a bad key or model with 400.
const CONTEXT_WORDS =
  /context[ _](length|window|size|limit)|(prompt|input) is too long|maximum (model|prompt) length|input token count|request_too_large/i;
const SETUP_WORDS =
  /(invalid|incorrect) api.key|api.key not valid|(invalid|unknown) model|not a valid model|model\b.{0,120}(not found|not exist)/i;
// Where Groq, Ollama and llama.cpp cannot parse a tool call, they answer with an error in place of the reply.
const BAD_CALL_WORDS = /tool_use_failed|error parsing tool call|failed to parse (tool call|input at pos)/i;

interface ErrorFields {
  readonly message?: unknown;
  readonly detail?: unknown;
  readonly code?: unknown;
  readonly type?: unknown;
}

export function faultFromResponse(status: number, headers: IncomingHttpHeaders, body: string): ModelFault {
  const { message, codes } = describe(errorIn(body));
  const text = `HTTP ${status}: ${headers.location ? `moved to ${headers.location.split("?")[0]}` : message}`;
  return new ModelFault(kindOf(status, codes, message), text, retryAfterMs(headers));
}

/** An error inside a response that began with 200. Routers put the upstream status in its `code`. */
export function faultFromEvent(error: unknown): ModelFault {
  const { message, codes } = describe(error);
  const status = codes.map(Number).find((code) => code >= 400 && code < 600) ?? 500;
  return new ModelFault(kindOf(status, codes, message), `the reply ended in an error: ${message}`);
}

function kindOf(status: number, codes: readonly string[], message: string): FaultKind {
  // Brief limits are often worded as quotas, so only a code tells that the money has run out.
  if (status === 402 || codes.some((code) => QUOTA_CODES.includes(code))) return "quota";
  if (status === 429) return "rate_limit";
  if (status < 400 || [401, 403, 404, 405].includes(status)) return "setup";
  if (codes.some((code) => SETUP_CODES.includes(code))) return "setup";
  // First, because such an error quotes the model, which may have written any of the other words.
  if (BAD_CALL_WORDS.test(`${codes} ${message}`)) return "bad_call";
  if (status === 413 || (status <= 500 && CONTEXT_WORDS.test(`${codes} ${message}`))) return "context";
  if (status >= 500 || PASSING_STATUSES.includes(status)) return "passing";
  return SETUP_WORDS.test(message) ? "setup" : "rejected";
}

function errorIn(body: string): unknown {
  try {
    const [parsed] = [JSON.parse(body)].flat();
    return parsed.error ?? parsed;
  } catch {
    return body;
  }
}

function describe(error: unknown): { message: string; codes: string[] } {
  const fields: ErrorFields = typeof error === "object" && error !== null ? error : { message: error };
  const said = fields.message ?? fields.detail ?? error;
  const message = (typeof said === "string" ? said : JSON.stringify(said)).slice(0, LONGEST_ERROR_READ);
  return { message: message || "no explanation given", codes: [String(fields.code), String(fields.type)] };
}

function retryAfterMs(headers: IncomingHttpHeaders): number | undefined {
  const header = headers["retry-after"] ?? "";
  const readings = [Number(headers["retry-after-ms"]), Number(header) * 1000];
  if (Number.isNaN(Number(header))) readings.push(Date.parse(header) - Date.now());
  return readings.find((milliseconds) => milliseconds > 0);
}
