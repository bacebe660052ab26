"""A chat loop inside the verifiers process. It starts no program, and runs none of the model's code."""

import json
from typing import Any

import verifiers.v1 as vf
from openai import APIStatusError, AsyncOpenAI
from verifiers.v1.harnesses.utils.compaction import is_context_overflow
from verifiers.v1.runtimes.subprocess import SubprocessRuntime

from ledgergym.client import Json, http_client
from ledgergym.conversation import NOTICES, Conversation, Refusal, Used
from ledgergym.episode import Episode
from ledgergym.errors import LedgergymError
from ledgergym.play import chat_tool
from ledgergym.replies import Reply, finish_reason_of

RETRIES = 6
REFUSED = (400, 413, 422)


def _text_of(content: str | list[Json] | None) -> str:
    return content if isinstance(content, str) else "".join(part.get("text") or "" for part in content or [])


def _reply_in(completion: Json) -> Reply:
    choice = completion["choices"][0]
    if error := completion.get("error") or choice.get("error"):
        raise LedgergymError(f"the reply ended in an error: {error}")
    message, usage = choice["message"], completion.get("usage") or {}
    return Reply(
        text=_text_of(message.get("content")) + (message.get("refusal") or ""),
        has_reasoning=any(value for key, value in message.items() if key.startswith("reasoning")),
        has_calls=bool(message.get("tool_calls")),
        finish_reason=finish_reason_of(choice),
        input_tokens=usage.get("prompt_tokens") or 0,
        output_tokens=usage.get("completion_tokens") or 0,
    )


def _arguments_in(function: Json) -> Json | None:
    """None unless they are a JSON object."""
    try:
        arguments = json.loads(function["arguments"] or "{}")
        json.dumps(arguments, allow_nan=False)
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None


class _Chat:
    """Over chat completions, which verifiers passes on to the provider and records."""

    def __init__(self, model: AsyncOpenAI, request: dict[str, Any], episode: Episode | None) -> None:
        self._model = model
        self._request = request
        self._episode = episode
        self._prompt: list[Json] = request["messages"]
        self._messages = list(self._prompt)
        self.has_tools = episode is not None
        self.prompt_text = " ".join(_text_of(message["content"]) for message in self._prompt)

    async def ask(self) -> Reply:
        body = {**self._request, "messages": self._messages}
        try:
            completion = await self._model.post("/chat/completions", body=body, cast_to=object)
        except APIStatusError as error:
            # verifiers ends a rollout at one of its limits with a refusal of its own.
            if error.status_code not in REFUSED or "rollout stopped" in str(error):
                raise
            raise Refusal(str(error), is_context_overflow(error)) from error
        assert isinstance(completion, dict)
        reply = _reply_in(completion)
        self._messages.append(completion["choices"][0]["message"])
        return reply

    async def use_tools(self, last_is_cut: bool) -> list[Used] | None:
        assert self._episode is not None
        used = []
        calls = self._messages[-1]["tool_calls"]
        for call in calls:
            function = call["function"]
            arguments = _arguments_in(function)
            if last_is_cut and call is calls[-1]:
                text = NOTICES["cut_call"]
            elif arguments is None:
                text = NOTICES["bad_arguments"]
            else:
                output = await self._episode.call(function["name"], arguments)
                if output["finished"]:
                    return None
                text = _text_of(output["blocks"])
            used.append(Used(function["name"], function["arguments"], text))
            if arguments is None:
                # Servers parse the arguments in a history, and would refuse these.
                function["arguments"] = "{}"
            self._messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})
        return used

    def tell(self, notice: str) -> None:
        # Some chat templates refuse two user messages in a row.
        last = self._messages[-1]
        if last["role"] == "user" and isinstance(last["content"], str):
            notice = f"{self._messages.pop()['content']}\n\n{notice}"
        self._messages.append({"role": "user", "content": notice})

    def restart(self) -> None:
        self._messages = list(self._prompt)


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
            request["tools"] = [chat_tool(tool) for tool in await episode.tools()]
        connections = http_client(None)
        client = AsyncOpenAI(
            base_url=endpoint, api_key=secret, timeout=None, max_retries=RETRIES, http_client=connections
        )
        async with client as model:
            await Conversation(_Chat(model, request, episode)).run()
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")
