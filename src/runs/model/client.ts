import { setTimeout as sleep } from "node:timers/promises";
import type { Dispatcher } from "undici";
import { HostError, InputError } from "../../core/errors.js";
import { packageVersion } from "../../core/package.js";
import { redact } from "../redact.js";
import { DEFAULTS, type Provider, type Settings } from "../settings.js";
import { anthropic } from "./anthropic.js";
import type { Conversation, Dialect, Reply } from "./dialect.js";
import { apiKeyOf, endpointOf, keyVariableOf, passwordHeader, publicUrl } from "./endpoint.js";
import { exchange, openConnections, proxyVariablesSet } from "./exchange.js";
import { type FaultKind, isUnexplained, ModelFault } from "./fault.js";
import { openai } from "./openai.js";
import { adviceFor } from "./read-error.js";
import { responses } from "./responses.js";
import { TrimmingCheck } from "./trimming.js";

const DIALECTS: Readonly<Record<Provider, Dialect>> = { openai, "openai-responses": responses, anthropic };
const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
/** A longer Retry-After is a daily limit: better to stop, and resume later. */
const LONGEST_PAUSE_MS = 15 * 60_000;
/** An address that has never answered is probably mistyped. */
const RETRIES_BEFORE_FIRST_CONTACT = 2;
/** A refusal is seldom a stray one, but an episode under way is worth a few more tries. */
const REFUSALS: readonly FaultKind[] = ["rejected", "setup"];
const RETRIES_OF_A_REFUSAL = 3;
const LONGEST_MESSAGE = 300;

export interface Question extends Conversation {
  /** How many replies the episode has had. */
  readonly number: number;
  /** Sent to learn whether a fault came from the conversation's length, so that fault is not retried again. */
  readonly isProbe?: boolean;
  readonly onRetry?: () => void;
}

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
  readonly #trimming = new TrimmingCheck();
  #connections: Promise<Dispatcher> | undefined;
  #quirks: ReadonlySet<string> = new Set();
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
      ...passwordHeader(baseUrl),
      ...this.#dialect.headers(this.apiKey),
    };
  }

  /** A `ModelFault` costs this rollout only. After an `InputError` or a `HostError`, no other would fare better. */
  async reply(question: Question, signal: AbortSignal): Promise<TimedReply> {
    let repliesSeen = this.#replies;
    const failures = { refusals: 0, others: 0 };
    for (;;) {
      while (Date.now() < this.#pausedUntil) await sleep(this.#pausedUntil - Date.now(), undefined, { signal });
      const quirks = this.#quirks;
      try {
        return await this.#attempt(question, quirks, signal);
      } catch (error) {
        if (!(error instanceof ModelFault)) throw error;
        if (this.#learnQuirk(error, quirks)) continue;
        const fault = this.#cleaned(error);
        // While others get through, a rate limit is a queue and no failure.
        if (fault.kind === "rate_limit" && this.#replies > repliesSeen) failures.others = 0;
        repliesSeen = this.#replies;
        const earlier = REFUSALS.includes(fault.kind) ? failures.refusals++ : failures.others++;
        await sleep(this.#delayAfter(fault, earlier, question), undefined, { signal });
        question.onRetry?.();
      }
    }
  }

  async #attempt(question: Question, quirks: ReadonlySet<string>, signal: AbortSignal): Promise<TimedReply> {
    const fields = { ...this.#dialect.body(question, this.settings, quirks), ...this.settings.extra_body };
    this.#connections ??= openConnections();
    const request = {
      connections: await this.#connections,
      url: this.#url,
      headers: this.#headers,
      body: JSON.stringify(Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null))),
      timeoutSeconds: this.settings.timeout ?? DEFAULTS.timeout,
      signal,
      onNotice: this.onNotice,
    };
    const startedAt = Date.now();
    const reply = await exchange(request, this.#dialect.reader(question));
    this.#replies += 1;
    this.#reached = true;
    if (this.settings.trim_check !== false) this.#refuseTrimming(question, reply.tokens.input);
    return { ...reply, durationMs: Date.now() - startedAt };
  }

  #refuseTrimming(conversation: Conversation, counted: number): void {
    const sent = this.#trimming.shortOf(conversation, counted);
    if (sent === undefined) return;
    throw new HostError(
      `${publicUrl(this.#url)} trims prompts: it counted ${counted} tokens where at least ${sent} were sent, so the ` +
        "model did not see them all.\nEnlarge the server's context (for Ollama, set OLLAMA_CONTEXT_LENGTH). " +
        "If it only miscounts, add --no-trim-check.",
    );
  }

  /** True if the request, sent with only the quirks `known`, should now be sent in another way. */
  #learnQuirk({ kind, message }: ModelFault, known: ReadonlySet<string>): boolean {
    if (kind === "context" || kind === "bad_call") return false;
    const found = Object.entries(this.#dialect.quirks).find(([name, words]) => !known.has(name) && words.test(message));
    if (found) this.#quirks = new Set([...this.#quirks, found[0]]);
    return found !== undefined;
  }

  /** Fit for the log. Throws at a bad setting, unless the settings have already worked. */
  #cleaned({ kind, message: raw, retryAfterMs }: ModelFault): ModelFault {
    const secrets = [this.apiKey, this.#url.password, this.#url.search, ...this.#url.searchParams.values()];
    const message = redact(raw, secrets)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .slice(0, LONGEST_MESSAGE);
    if (kind === "setting" && this.#replies === 0) {
      throw new InputError(`${publicUrl(this.#url)} answered ${message}\n${adviceFor(raw) ?? "Check --extra-body."}`);
    }
    return new ModelFault(kind === "setting" ? "rejected" : kind, message, retryAfterMs);
  }

  /** How long to wait before the next try. Throws where there should be none. */
  #delayAfter(fault: ModelFault, failures: number, question: Question): number {
    const { kind, message, retryAfterMs = 0 } = fault;
    const address = publicUrl(this.#url);
    this.#reached ||= kind !== "unreachable";

    if (kind === "quota") throw new HostError(`the account at ${address} is out of credit: ${message}`);
    if (retryAfterMs > LONGEST_PAUSE_MS) {
      throw new HostError(`${address} asks for a wait of ${Math.round(retryAfterMs / 60_000)} minutes: ${message}`);
    }
    if (!this.#reached && failures >= Math.min(this.#retries, RETRIES_BEFORE_FIRST_CONTACT)) {
      throw new HostError(`${address}: ${message}\n${connectionAdvice()}`);
    }
    this.#pausedUntil = Math.max(this.#pausedUntil, Date.now() + retryAfterMs);
    if (failures >= this.#retriesFor(fault, question)) {
      throw kind === "setup" ? new InputError(`${address} answered ${message}\n${this.#setupAdvice()}`) : fault;
    }

    this.onNotice?.(`retrying after ${message}`);
    const backoff = retryAfterMs > 0 ? 0 : Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** failures);
    return backoff * (1 - Math.random() / 4);
  }

  #retriesFor(fault: ModelFault, { tools, number, isProbe }: Question): number {
    const { kind } = fault;
    const isForTheLoop = kind === "context" || (kind === "bad_call" && tools.length > 0);
    if (isForTheLoop || kind === "blocked" || (isProbe && isUnexplained(fault))) return 0;
    if (!REFUSALS.includes(kind)) return this.#retries;
    return number > 0 ? Math.min(this.#retries, RETRIES_OF_A_REFUSAL) : 0;
  }

  #setupAdvice(): string {
    const key = `the key in ${keyVariableOf(this.settings)}${this.apiKey ? "" : " (not set)"}`;
    return `Check ${key}, the model name "${this.settings.model}", and --base-url, which usually ends in /v1.`;
  }
}

function connectionAdvice(): string {
  const variables = proxyVariablesSet();
  const proxy = variables && `Check the proxy in ${variables}, or name this host in NO_PROXY. `;
  return `${proxy}Check --base-url, and that the server is running.`;
}
