import { setTimeout as sleep } from "node:timers/promises";
import { HostError, InputError } from "../../core/errors.js";
import { packageVersion } from "../../core/package.js";
import { redact } from "../redact.js";
import { DEFAULTS, type Settings } from "../settings.js";
import { anthropic } from "./anthropic.js";
import { type Conversation, type Dialect, DoubtfulSilence, type Reply } from "./dialect.js";
import { apiKeyOf, endpointOf, keyVariableOf, publicUrl } from "./endpoint.js";
import { exchange } from "./exchange.js";
import { ModelFault } from "./fault.js";
import { openai } from "./openai.js";

const DIALECTS = { openai, anthropic };
const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
/** A longer Retry-After is a daily limit: better to stop, and resume later. */
const LONGEST_PAUSE_MS = 15 * 60_000;
/** An address that has never answered is probably mistyped. */
const RETRIES_BEFORE_FIRST_CONTACT = 2;
const LONGEST_MESSAGE = 300;

export interface TimedReply extends Reply {
  /** Of the attempt that succeeded. */
  readonly durationMs: number;
}

/** Talks to one model for all the rollouts of a run. */
export class ModelClient {
  readonly apiKey: string | undefined;
  readonly #dialect: Dialect;
  readonly #url: URL;
  readonly #headers: Record<string, string>;
  readonly #retries: number;
  #replies = 0;
  #reached = false;
  /** Retry-After holds back every request, not only the one that got it. */
  #pausedUntil = 0;

  constructor(
    private readonly settings: Settings,
    private readonly onNotice?: (message: string) => void,
  ) {
    const { provider, baseUrl } = endpointOf(settings);
    this.apiKey = apiKeyOf(settings);
    this.#dialect = DIALECTS[provider];
    this.#retries = settings.retries ?? DEFAULTS.retries;
    this.#url = baseUrl;
    this.#url.pathname = this.#dialect.path(baseUrl.pathname.replace(/\/+$/, ""));
    this.#headers = {
      "content-type": "application/json",
      "user-agent": `ledgergym/${packageVersion}`,
      ...this.#dialect.headers(this.apiKey),
    };
  }

  /** A `ModelFault` costs this rollout only. After an `InputError` or a `HostError`, no other would fare better. */
  async reply(conversation: Conversation, signal: AbortSignal): Promise<TimedReply> {
    const request = {
      url: this.#url,
      headers: this.#headers,
      body: this.#body(conversation),
      timeoutSeconds: this.settings.timeout ?? DEFAULTS.timeout,
      signal,
      onNotice: this.onNotice,
    };
    let repliesSeen = this.#replies;
    let silences = 0;
    for (let failures = 0; ; failures++) {
      while (Date.now() < this.#pausedUntil) await sleep(this.#pausedUntil - Date.now(), undefined, { signal });
      const startedAt = Date.now();
      try {
        const reply = await exchange(request, this.#dialect.reader(conversation));
        this.#replies += 1;
        this.#reached = true;
        return { ...reply, durationMs: Date.now() - startedAt };
      } catch (error) {
        if (!(error instanceof ModelFault)) throw error;
        silences = error instanceof DoubtfulSilence ? silences + 1 : 0;
        if (error instanceof DoubtfulSilence && silences > this.#retries) {
          return { ...error.reply, durationMs: Date.now() - startedAt };
        }
        // While others get through, a rate limit is a queue and no failure.
        if (error.kind === "rate_limit" && this.#replies > repliesSeen) failures = 0;
        repliesSeen = this.#replies;
        await sleep(this.#delayAfter(error, failures, conversation), undefined, { signal });
      }
    }
  }

  #body(conversation: Conversation): string {
    const fields = { ...this.#dialect.body(conversation, this.settings, this.#url), ...this.settings.extra_body };
    return JSON.stringify(Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)));
  }

  /** How long to wait before the next try. Throws where there should be none. */
  #delayAfter({ kind, message: raw, retryAfterMs = 0 }: ModelFault, failures: number, { tools }: Conversation): number {
    const secrets = [this.apiKey, this.#url.password, this.#url.search, ...this.#url.searchParams.values()];
    const message = redact(raw, secrets)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .slice(0, LONGEST_MESSAGE);
    const address = publicUrl(this.#url);
    this.#reached ||= kind !== "unreachable";

    if (kind === "setup") throw new InputError(`${address} answered ${message}\n${this.#setupAdvice()}`);
    if (kind === "quota") throw new HostError(`the account at ${address} is out of credit: ${message}`);
    const forTheAgent = kind === "bad_call" && tools.length > 0;
    if (kind === "rejected" || kind === "context" || forTheAgent) throw new ModelFault(kind, message);
    if (retryAfterMs > LONGEST_PAUSE_MS) {
      throw new HostError(`${address} asks for a wait of ${Math.round(retryAfterMs / 60_000)} minutes: ${message}`);
    }
    if (!this.#reached && failures >= Math.min(this.#retries, RETRIES_BEFORE_FIRST_CONTACT)) {
      throw new HostError(`${address}: ${message}\nCheck --base-url, and that the server is running.`);
    }
    this.#pausedUntil = Math.max(this.#pausedUntil, Date.now() + retryAfterMs);
    if (failures >= this.#retries) throw new ModelFault(kind, message);

    this.onNotice?.(`retrying after ${message}`);
    const backoff = retryAfterMs > 0 ? 0 : Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** failures);
    return backoff * (1 - Math.random() / 4);
  }

  #setupAdvice(): string {
    const key = `the key in ${keyVariableOf(this.settings)}${this.apiKey ? "" : " (not set)"}`;
    return `Check ${key}, the model name "${this.settings.model}", and --base-url, which usually ends in /v1.`;
  }
}
