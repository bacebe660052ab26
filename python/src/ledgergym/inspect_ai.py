"""The loop of `ledgergym eval` as an Inspect solver, to go inside `openreward_solver`.

Inspect's own loop ends at any reply without a call, so a cut, filtered or refused one would be scored.
"""

import json

from inspect_ai.model import (
    ChatMessage,
    ChatMessageTool,
    ChatMessageUser,
    ContentReasoning,
    execute_tools,
    get_model,
)
from inspect_ai.solver import Generate, Solver, TaskState, solver

from ledgergym.conversation import NOTICES, Conversation, Refusal, Used
from ledgergym.replies import Reply

# Above the environments' own caps, so that Inspect cuts no result.
MOST_TOOL_OUTPUT_BYTES = 1_000_000


class _Chat:
    def __init__(self, state: TaskState) -> None:
        self._state = state
        self._prompt = list(state.messages)
        # What the model is sent. The state keeps everything, for the log.
        self._context = list(state.messages)
        self.has_tools = bool(state.tools)
        self.prompt_text = " ".join(message.text for message in self._prompt)

    async def ask(self) -> Reply:
        state = self._state
        try:
            output = await get_model().generate(self._context, state.tools, state.tool_choice)
        except RuntimeError as error:
            if getattr(error, "status_code", None) not in (400, 413):
                raise
            # The provider's code for the error is only in the body.
            body = getattr(error.__cause__, "body", "")
            raise Refusal(f"{error.__cause__} {body}", is_overflow=False) from error
        if output.stop_reason == "model_length":
            raise Refusal(output.completion, is_overflow=True)
        state.output = output
        message, usage = output.message, output.usage
        self._add(message)
        cached = (usage.input_tokens_cache_read or 0) + (usage.input_tokens_cache_write or 0) if usage else 0
        return Reply(
            text=message.text,
            has_reasoning=any(isinstance(part, ContentReasoning) for part in message.content),
            has_calls=bool(message.tool_calls),
            finish_reason=output.stop_reason,
            input_tokens=usage.input_tokens + cached if usage else 0,
            output_tokens=usage.output_tokens if usage else 0,
        )

    async def use_tools(self, last_is_cut: bool) -> list[Used] | None:
        used = []
        message = self._state.output.message
        calls = message.tool_calls or []
        for call in calls:
            result: ChatMessage
            if last_is_cut and call is calls[-1]:
                result = ChatMessageTool(content=NOTICES["cut_call"], tool_call_id=call.id, function=call.function)
            else:
                one_call = message.model_copy(update={"tool_calls": [call]})
                [result], _ = await execute_tools([one_call], self._state.tools, MOST_TOOL_OUTPUT_BYTES)
            self._add(result)
            if self._state.metadata.get("openreward_finished"):
                return None
            used.append(Used(call.function, json.dumps(call.arguments), result.text))
        return used

    def tell(self, notice: str) -> None:
        self._add(ChatMessageUser(content=notice))

    def restart(self) -> None:
        self._context = list(self._prompt)

    def _add(self, message: ChatMessage) -> None:
        self._context.append(message)
        self._state.messages.append(message)


@solver  # type: ignore[untyped-decorator, unused-ignore]
def ledger_loop() -> Solver:
    """Plays until the model or the task is done. A fault of the provider's makes the sample an error."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        await Conversation(_Chat(state)).run()
        return state

    return solve
