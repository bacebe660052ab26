"""Every environment as a SkyRL `BaseTextEnv`."""

import json
import re
from collections.abc import Mapping
from typing import Any

import skyrl_gym
from skyrl_gym.envs.base_text_env import BaseTextEnv, BaseTextEnvStepOutput

from ledgergym.catalog import served
from ledgergym.environment import Environment, load
from ledgergym.play import BlockingEpisode
from ledgergym.results import Grade, Json, Signal, check_signal, text_of

# SkyRL passes only text, so tools go in the tags that Qwen and Hermes models know.
TOOL_GUIDE = """You have these tools:
<tools>
{tools}
</tools>

Call one by writing, once for each call:
<tool_call>
{{"name": "NAME", "arguments": {{...}}}}
</tool_call>
The results come back in <tool_response> tags. A reply without a call ends the task."""
MALFORMED_CALL = 'Not run: a call must be one JSON object with "name" and "arguments", between its two tags.'
CALL_START = re.compile(r"<tool_call>\s*")
THINKING = re.compile(r"\A(?:(?!<tool_call>).)*?</think>|\A\s*<think>.*?(?:</think>|\Z)", re.DOTALL)


def _calls_in(reply: str) -> list[Json | None]:
    """None for a call that cannot be read. Tags inside a call's own text, or in thinking, are no calls."""
    thinking = THINKING.match(reply)
    position = thinking.end() if thinking else 0
    calls: list[Json | None] = []
    while start := CALL_START.search(reply, position):
        try:
            call, position = json.JSONDecoder().raw_decode(reply, start.end())
        except (ValueError, RecursionError):
            return [*calls, None]
        calls.append(call if isinstance(call, dict) and isinstance(call.get("name"), str) else None)
    return calls


class TextEnv(BaseTextEnv):  # type: ignore[misc]
    """One rollout of the task in a row's `id` column."""

    def __init__(
        self, environment: Environment, extras: Mapping[str, Any], signal: Signal = "reward", env_config: object = None
    ) -> None:
        super().__init__()
        self._environment = environment
        self._id: str = extras["id"]
        self._signal: Signal = signal
        self._episode: BlockingEpisode | None = None
        self._grade: Grade | None = None
        self._paid = 0.0
        self.max_turns = extras.get("max_turns")

    def init(self, prompt: list[Json]) -> tuple[list[Json], Json]:
        messages = [{**message, "content": text_of(message, "SkyRL")} for message in prompt]
        if not self._environment.uses_tools:
            return messages, {}
        if self.max_turns == 1:
            raise ValueError(f"{self._environment.name} takes many turns: raise generator.max_turns")
        self._episode = self._environment.episode(self._id).open()
        guide = TOOL_GUIDE.format(tools="\n".join(json.dumps(tool) for tool in self._episode.tools))
        if messages[0]["role"] != "system":
            return [{"role": "system", "content": guide}, *messages], {}
        return [{"role": "system", "content": f"{messages[0]['content']}\n\n{guide}"}, *messages[1:]], {}

    def step(self, action: str) -> BaseTextEnvStepOutput:
        self.turns += 1
        if self._grade:
            return self._end(self._grade)
        if not self._environment.uses_tools:
            return self._end(self._environment.grade(self._id, action))
        if self._episode is None:
            raise RuntimeError("`step` needs an episode that `init` has opened")
        try:
            return self._work(self._episode, action)
        except BaseException:
            # SkyRL does not close an environment that raised.
            self.close()
            raise

    def _work(self, episode: BlockingEpisode, action: str) -> BaseTextEnvStepOutput:
        outputs: list[str] = []
        score = self._paid
        for call in _calls_in(action):
            if call is None:
                outputs.append(MALFORMED_CALL)
                continue
            step = episode.call(call["name"], call.get("arguments"))
            if step.finished:
                return self._end(episode.finish())
            outputs.append(step.output)
            score = step.paid(self._signal)
        if not outputs or self.turns == self.max_turns:
            return self._end(episode.finish())
        responses = "\n".join(f"<tool_response>\n{output}\n</tool_response>" for output in outputs)
        return self._pay(score, [{"role": "user", "content": responses}])

    def _end(self, grade: Grade) -> BaseTextEnvStepOutput:
        self._grade = grade
        self.close()
        return self._pay(grade.paid(self._signal), [])

    def _pay(self, score: float, observations: list[Json]) -> BaseTextEnvStepOutput:
        """Pays each change in the score as it comes, since SkyRL stops a long rollout without a last step."""
        change, self._paid = score - self._paid, score
        return BaseTextEnvStepOutput(observations=observations, reward=change, done=bool(self._grade), metadata={})

    def get_metrics(self) -> dict[str, float]:
        """SkyRL asks when the rollout is over, so this ends an episode that it cut short."""
        if self._episode:
            self._grade = self._episode.finish()
        return self._grade.numbers() if self._grade else {}

    def close(self) -> None:
        episode, self._episode = self._episode, None
        if episode:
            episode.close()


def register(*envs: Environment | str, signal: Signal = "reward") -> list[str]:
    """Registers each environment, or else every built-in one, under its name. Returns the names."""
    check_signal(signal)
    environments = [env if isinstance(env, Environment) else load(env) for env in envs] or list(served().values())
    for environment in environments:
        skyrl_gym.register(environment.name, TextEnv, {"environment": environment, "signal": signal})
    return [environment.name for environment in environments]
