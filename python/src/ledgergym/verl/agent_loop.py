"""verl's tool loop, with one episode for a whole rollout. Importing this registers it."""

import asyncio
import json
from dataclasses import dataclass
from typing import Any

from verl.experimental.agent_loop.agent_loop import AgentLoopOutput, register
from verl.experimental.agent_loop.tool_agent_loop import AgentData, AgentState, ToolAgentLoop
from verl.experimental.agent_loop.tool_parser import FunctionCall
from verl.tools.schemas import OpenAIFunctionToolSchema, ToolResponse

from ledgergym.catalog import find
from ledgergym.environment import Environment
from ledgergym.errors import LedgergymError
from ledgergym.play import AsyncEpisode
from ledgergym.results import Json, check_signal, text_of
from ledgergym.verl.reward import scores_of


@dataclass(frozen=True)
class _ParsedTool:
    """All that verl's parsers read of a tool."""

    tool_schema: OpenAIFunctionToolSchema


@register("ledgergym_agent")
class EpisodeAgentLoop(ToolAgentLoop):  # type: ignore[misc]
    """verl makes one for each rollout. Its settings are the reward function's `reward_kwargs`."""

    _episode: AsyncEpisode

    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, **kwargs)
        self._settings = self.config.reward.custom_reward_function.get("reward_kwargs") or {}
        self._signal = self._settings.get("signal", "reward")
        check_signal(self._signal)
        self._turn = asyncio.Lock()
        self._is_finished = False

    def _environment_of(self, data_source: str) -> tuple[Environment, bool]:
        environment = find(data_source, self._settings.get("envs", ()), self._settings.get("url"))
        if environment is None:
            raise LedgergymError(f"no environment is called {data_source!r}: list its module in reward_kwargs.envs")
        return environment, environment.uses_tools

    async def run(self, sampling_params: Json, **row: Any) -> AgentLoopOutput:  # noqa: ANN401
        row["raw_prompt"] = [{**message, "content": text_of(message, "verl")} for message in row["raw_prompt"]]
        environment, uses_tools = await asyncio.to_thread(self._environment_of, row["data_source"])
        task_id = row["reward_model"]["ground_truth"]
        if uses_tools:
            async with environment.episode(task_id) as self._episode:
                self._offer(self._episode.tools)
                output = await super().run(sampling_params, **row)
                grade = await self._episode.finish()
        else:
            self._offer([])
            self.max_assistant_turns = 1
            output = await super().run(sampling_params, **row)
            reply = self.tokenizer.decode(output.response_ids, skip_special_tokens=True)
            grade = await environment.agrade(task_id, reply)
        scores = scores_of(grade, self._signal)
        output.reward_score = scores["score"]
        output.extra_fields["reward_extra_info"] = scores
        return output

    def _offer(self, tools: list[Json]) -> None:
        # The prompt gets the schemas whole: verl's own type for them drops what is nested.
        self.tool_schemas = tools or None
        self.tools = {tool["function"]["name"]: _ParsedTool(OpenAIFunctionToolSchema(**tool)) for tool in tools}

    def _cap_text_prompt_length(self, prompt_ids: list[int]) -> list[int]:
        """verl would cut off the start of the task, and carry on."""
        if len(prompt_ids) > self.prompt_length:
            raise ValueError(f"a prompt has {len(prompt_ids)} tokens with its tools: raise data.max_prompt_length")
        return prompt_ids

    async def _call_tool(self, call: FunctionCall, *_: object) -> tuple[ToolResponse, None, Json]:
        """Unlike verl's, this lets a fault through, and leaves whole an output that the episode has already capped."""
        # verl starts a reply's calls all at once, and the model expects them in order.
        async with self._turn:
            try:
                arguments = json.loads(call.arguments)
            except (ValueError, RecursionError):
                arguments = call.arguments
            step = await self._episode.call(call.name, arguments)
        self._is_finished = step.finished
        return ToolResponse(text=step.output), None, {}

    async def _handle_processing_tools_state(self, agent_data: AgentData) -> AgentState:
        state = await super()._handle_processing_tools_state(agent_data)
        return AgentState.TERMINATED if self._is_finished else state
