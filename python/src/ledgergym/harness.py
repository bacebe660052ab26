"""A chat loop inside the verifiers process. It starts no program, and runs none of the model's code."""

import json
from typing import Any

import verifiers.v1 as vf
from openai import APIStatusError, AsyncOpenAI
from verifiers.v1.harnesses.utils.compaction import is_context_overflow
from verifiers.v1.runtimes.subprocess import SubprocessRuntime

from ledgergym.client import Json, http_client
from ledgergym.episode import Episode
from ledgergym.errors import LedgergymError

# The provider, and not the model, ended such a reply.
PROVIDER_STOPS = ("content_filter", "error", "abort", "insufficient_system_resource")


def _function(tool: Json) -> Json:
    described = {"name": tool["name"], "description": tool["description"], "parameters": tool["input_schema"]}
    return {"type": "function", "function": described}


def _reply_in(completion: Json) -> Json:
    """Raises where a provider's fault came with status 200, as it would otherwise be graded as the model's work."""
    choice = completion["choices"][0]
    reply: Json = choice["message"]
    if choice.get("finish_reason") in PROVIDER_STOPS:
        raise LedgergymError(f"the provider ended the reply ({choice['finish_reason']})")
    said_something = any(value for key, value in reply.items() if key != "role")
    if not said_something and not (completion.get("usage") or {}).get("completion_tokens"):
        raise LedgergymError("the provider sent an empty reply, and counted no token for it")
    return reply


async def _use_tool(episode: Episode, function: Json) -> tuple[str, bool]:
    """The text for the model, and whether the episode is finished."""
    try:
        arguments = json.loads(function["arguments"] or "{}")
        json.dumps(arguments, allow_nan=False)
    except (ValueError, RecursionError) as error:
        return f"The arguments are not valid JSON ({error}). Call the tool again.", False
    output = await episode.call(function["name"], arguments)
    return "".join(block["text"] for block in output["blocks"]), output["finished"]


async def _converse(model: AsyncOpenAI, request: dict[str, Any], episode: Episode | None) -> None:
    messages = request["messages"]
    while True:
        try:
            completion = await model.post("/chat/completions", body=request, cast_to=object)
        except APIStatusError as error:
            # A full context is a spent budget: what the model has done so far is graded. A task that never
            # fitted is no failure of the model's.
            if is_context_overflow(error) and messages[-1]["role"] == "tool":
                return
            raise
        assert isinstance(completion, dict)
        reply = _reply_in(completion)
        if episode is None or not reply.get("tool_calls"):
            return
        messages.append(reply)
        for call in reply["tool_calls"]:
            text, finished = await _use_tool(episode, call["function"])
            if finished:
                return
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})


class ChatHarness(vf.Harness[vf.HarnessConfig]):
    """Asks the model once, with no tools."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def setup(self, runtime: vf.Runtime) -> None:
        if not isinstance(runtime, SubprocessRuntime):
            raise ValueError("this harness runs in the verifiers process: set --env.agent.runtime.type subprocess")

    def episode(self, trace: vf.Trace[Any, Any]) -> Episode | None:
        """The episode whose tools the model gets."""
        return None

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace[Any, Any],
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        system, prompt = self.resolve_text_prompt(data)
        messages = [{"role": role, "content": text} for role, text in (("system", system), ("user", prompt)) if text]
        request: dict[str, Any] = {"model": ctx.model, "messages": messages}
        if episode := self.episode(trace):
            request["tools"] = [_function(tool) for tool in await episode.tools()]
        async with AsyncOpenAI(base_url=endpoint, api_key=secret, timeout=None, http_client=http_client(None)) as model:
            await _converse(model, request, episode)
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")
