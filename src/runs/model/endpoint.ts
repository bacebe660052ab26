import { unescape as percentDecoded } from "node:querystring";
import { InputError } from "../../core/errors.js";
import type { Provider, Settings } from "../settings.js";

const OPENAI = { url: "https://api.openai.com/v1", urlVariable: "OPENAI_BASE_URL", keyVariable: "OPENAI_API_KEY" };
const HOSTED = {
  openai: OPENAI,
  "openai-responses": OPENAI,
  anthropic: { url: "https://api.anthropic.com", urlVariable: "ANTHROPIC_BASE_URL", keyVariable: "ANTHROPIC_API_KEY" },
} as const;

export interface Endpoint {
  readonly provider: Provider;
  /** As given, so it may hold a password or a query. */
  readonly baseUrl: URL;
}

export function endpointOf(settings: Settings): Endpoint {
  const provider = settings.provider ?? likelyProvider(settings);
  const hosted = HOSTED[provider];
  return { provider, baseUrl: readUrl(settings.base_url ?? (process.env[hosted.urlVariable] || hosted.url)) };
}

/** Without the parts that can hold a secret: fit for logs, messages and the queue. */
export const publicUrl = (url: URL): string => url.origin + url.pathname.replace(/\/$/, "");

/** A name and password in the address go as basic authentication. */
export function passwordHeader({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(percentDecoded(`${username}:${password}`)).toString("base64")}` };
}

export const keyVariableOf = (settings: Settings): string =>
  settings.api_key_var ?? HOSTED[endpointOf(settings).provider].keyVariable;

/** Undefined for a server of the user's own that was given no key, as it may need none. */
export function apiKeyOf(settings: Settings): string | undefined {
  const { provider, baseUrl } = endpointOf(settings);
  const variable = keyVariableOf(settings);
  const key = process.env[variable]?.trim() || undefined;
  if (key === undefined && settings.api_key_var !== undefined) {
    // Many keys would pass for a variable's name, and must not be echoed.
    const name = variable === variable.toUpperCase() ? variable : "the variable named by --api-key-var";
    throw new InputError(`${name} is not set: it should hold the API key`);
  }
  if (key === undefined && baseUrl.host === new URL(HOSTED[provider].url).host) {
    throw new InputError(`${variable} is not set: set it, or give --base-url for a server of your own`);
  }
  if (key !== undefined && /[^ -~]/.test(key)) throw new InputError(`${variable} holds a character that no key has`);
  return key;
}

function likelyProvider({ base_url, model = "" }: Settings): Provider {
  if (base_url !== undefined) return readUrl(base_url).hostname === "api.anthropic.com" ? "anthropic" : "openai";
  return model.startsWith("claude-") && !process.env.OPENAI_BASE_URL ? "anthropic" : "openai";
}

function readUrl(text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new InputError("the base URL must be a whole http or https address, such as http://127.0.0.1:8000/v1");
}
