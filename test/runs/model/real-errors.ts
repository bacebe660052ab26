/** Errors as providers word them. `source` is where the deciding words were read; numbers and names are made up. */
import type { FaultKind } from "../../../src/runs/model/fault.js";

interface RealError {
  readonly from: string;
  readonly source: string;
  readonly status: number;
  readonly body: unknown;
  readonly kind: FaultKind;
  /** What a user is told to change. */
  readonly flag?: string;
}

const LITELLM = "litellm 1.115.1, exception_mapping_utils.py";
const INSPECT = "inspect_ai 0.3.298, model/_providers";
const PI = "@mariozechner/pi-ai 0.73.1, utils/overflow.js";
const OPENROUTER = "@openrouter/ai-sdk-provider 2.10.0, extractErrorMessage";
const LLAMA = "llama.cpp b9222, llama-server";
const QUOTED = "public clients' code and tests that quote it";

const says = (message: string, fields = {}) => ({ error: { message, ...fields } });
const routed = (code: number, raw: unknown) =>
  says("Provider returned error", { code, metadata: { provider_name: "Upstream", raw: JSON.stringify(raw) } });

const overflows = [
  ["OpenAI", PI, "Your input exceeds the context window of this model"],
  ["OpenAI", LITELLM, "Input tokens exceed the configured limit of 272000 tokens"],
  ["Anthropic", PI, "prompt is too long: 213462 tokens > 200000 maximum"],
  ["Anthropic", LITELLM, "input length and max_tokens exceed context limit"],
  ["Bedrock", PI, "Input is too long for requested model"],
  ["Bedrock", LITELLM, "Too many input tokens"],
  ["Gemini", PI, "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)"],
  ["xAI", PI, "This model's maximum prompt length is 131072 but the request contains 537812 tokens"],
  ["Groq", PI, "Please reduce the length of the messages or completion"],
  ["Moonshot", INSPECT, "Your request exceeded model token limit: 262144"],
  ["vLLM", INSPECT, "max_tokens must be at least 1, got -53"],
  ["vLLM", LITELLM, "This model's maximum context length is 4096 tokens"],
  ["SGLang", LITELLM, "The input (9000 tokens) is longer than the model's context length (8192 tokens)"],
  ["Text Generation Inference", LITELLM, "`inputs` tokens + `max_new_tokens` must be <= 4096"],
  ["Cerebras", LITELLM, "Current length is 9000 while limit is 8192"],
  ["Mistral", INSPECT, "Input too large"],
  ["Copilot", PI, "prompt token count of 140000 exceeds the limit of 128000"],
  ["MiniMax", PI, "invalid params, context window exceeds limit"],
  ["Ollama", PI, "prompt too long; exceeded max context length by 100 tokens"],
  ["llama.cpp", LLAMA, "request (9000 tokens) exceeds the available context size (8192 tokens), try increasing it"],
];

const badSettings = [
  {
    from: "OpenAI",
    source: "GoogleChromeLabs/webmcp-tools issue 417",
    body: says(
      "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
      { param: "reasoning_effort" },
    ),
    flag: "--provider openai-responses",
  },
  {
    from: "OpenAI",
    source: "pipecat-ai/pipecat issue 4043",
    body: says("Function tools with reasoning_effort are not supported for gpt-5.4. Please use /v1/responses instead."),
    flag: "--provider openai-responses",
  },
  { from: "OpenAI", source: QUOTED, body: says("Unsupported value", { param: "temperature" }), flag: "--temperature" },
  { from: "OpenAI", source: QUOTED, body: says("Unrecognized request argument supplied: top_a"), flag: "--extra-body" },
  { from: "Anthropic", source: INSPECT, body: says("adaptive thinking is not supported"), flag: "--reasoning-effort" },
  {
    from: "llama.cpp",
    source: LLAMA,
    status: 500,
    body: says("tools param requires --jinja flag"),
    flag: "tool calls",
  },
];

export const REAL_ERRORS: readonly RealError[] = [
  ...overflows.map(([from, source, text]) => ({
    from,
    source,
    status: 400,
    body: says(text),
    kind: "context" as const,
  })),
  ...badSettings.map((error) => ({ status: 400, kind: "setting" as const, ...error })),
  { from: "Anthropic", source: PI, status: 413, body: says("Too big", { type: "request_too_large" }), kind: "context" },
  {
    from: "OpenRouter",
    source: OPENROUTER,
    status: 400,
    body: routed(400, { type: "error", error: { message: "prompt is too long" } }),
    kind: "context",
  },
  {
    from: "OpenRouter",
    source: OPENROUTER,
    status: 400,
    body: routed(400, says("No", { code: 503 })),
    kind: "passing",
  },
  {
    from: "OpenRouter",
    source: OPENROUTER,
    status: 502,
    body: routed(502, says("No", { code: 429 })),
    kind: "rate_limit",
  },
  {
    from: "llama.cpp",
    source: "ggml-org/llama.cpp issue 23652",
    status: 500,
    body: says("Context size has been exceeded.", { code: 500, type: "server_error" }),
    kind: "crowded",
  },
  {
    from: "Groq",
    source: QUOTED,
    status: 413,
    body: says(
      "Request too large for model `m` on tokens per minute (TPM): Limit 6000, Requested 15041, please reduce your message size and try again. Need more tokens? Upgrade at https://console.groq.com/settings/billing",
      { code: "rate_limit_exceeded" },
    ),
    kind: "rate_limit",
  },
  {
    from: "Bedrock",
    source: PI,
    status: 400,
    body: { message: "Too many tokens, please wait before trying again." },
    kind: "rate_limit",
  },
  {
    from: "Anthropic",
    source: QUOTED,
    status: 400,
    body: says("Your credit balance is too low to access the Anthropic API.", { type: "invalid_request_error" }),
    kind: "quota",
  },
  {
    from: "Anthropic",
    source: QUOTED,
    status: 400,
    body: says("You have reached your specified API usage limits."),
    kind: "quota",
  },
  {
    from: "OpenAI",
    source: "litellm 1.115.1",
    status: 429,
    body: says("No", { code: "insufficient_quota" }),
    kind: "quota",
  },
  {
    from: "LiteLLM",
    source: "litellm 1.115.1",
    status: 400,
    body: says("No", { type: "budget_exceeded" }),
    kind: "quota",
  },
  {
    from: "Azure",
    source: LITELLM,
    status: 400,
    body: says("No", { innererror: { code: "ResponsibleAIPolicyViolation" } }),
    kind: "blocked",
  },
];
