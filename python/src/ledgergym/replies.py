"""What a model's reply amounts to, by the rules of `ledgergym eval`. Needs no framework."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from ledgergym.errors import LedgergymError

Outcome = Literal["done", "calls", "cut_reply", "bad_call", "no_action"]

_FINISHED = re.compile(r"stop|end_turn|stop_sequence|eos|eos_token|tool_calls?|tool_use|function_call", re.IGNORECASE)
_CUT = re.compile(r"length|max_tokens|model_length", re.IGNORECASE)
_BAD_CALL = re.compile(r"function_call_filter|(malformed|unexpected|invalid|too_many)_(function|tool)", re.IGNORECASE)
_NOT_BY_THE_MODEL = re.compile(r"error|abort|malformed|safety|recitation|prohibited|blocklist|refusal", re.IGNORECASE)
_CALL_IN_TEXT = re.compile(
    r"<(\w+:)?tool_call>|<function=|<invoke name=|\[TOOL_CALLS\]|<[|\uff5c](tool.call|python_tag)"
    r'|^\s*(```\w*\s*)?\{\s*"name":\s*"\w+",\s*"(arguments|parameters)":'
)

# Words, short runs of digits, and runs of signs. Tokenizers split text at least this finely, or very nearly.
_PIECE = re.compile(r"[^\s\w]?[^\W\d]+|\d{1,3}|[^\s\w]+")
_LEAST_TOKENS_A_PIECE = 0.8
# Some gateways only estimate their count, from the length of the text.
_MOST_CHARACTERS_A_TOKEN = 5
# No window is this small, so a lower count is a placeholder.
_SMALLEST_WINDOW = 1000


@dataclass(frozen=True)
class Reply:
    text: str
    has_reasoning: bool
    has_calls: bool
    finish_reason: str
    input_tokens: int
    output_tokens: int

    @property
    def is_cut(self) -> bool:
        return bool(_CUT.fullmatch(self.finish_reason))

    @property
    def said(self) -> str:
        """The text without its thinking."""
        return self.text.rpartition("</think>")[2].partition("<think>")[0]

    def outcome(self, has_tools: bool) -> Outcome:
        """Raises where a provider's fault came with status 200, as it would otherwise be graded as the model's work."""
        if has_tools and _BAD_CALL.search(self.finish_reason):
            return "calls" if self.has_calls else "bad_call"
        if not (self.is_cut or _FINISHED.fullmatch(self.finish_reason)):
            raise LedgergymError(f"the provider ended the reply ({self.finish_reason or 'with no finish reason'})")
        if not (self.text.strip() or self.has_reasoning or self.has_calls or self.output_tokens):
            raise LedgergymError("the provider sent an empty reply, and counted no token for it")
        if not has_tools:
            return "done"
        if self.has_calls:
            return "calls"
        if self.is_cut:
            return "cut_reply"
        if self.finish_reason == "tool_calls" or _CALL_IN_TEXT.search(self.said):
            return "bad_call"
        still_thinking = "<think>" in self.text.rpartition("</think>")[2]
        return "done" if self.said.strip() and not still_thinking else "no_action"

    def refuse_trimming(self, least_tokens: float) -> None:
        if _SMALLEST_WINDOW < self.input_tokens < least_tokens:
            raise LedgergymError(
                f"the server trims prompts: it counted {self.input_tokens} tokens where at least "
                f"{least_tokens:.0f} were sent. Enlarge its context"
            )


def finish_reason_of(choice: dict[str, Any]) -> str:
    """Of a chat completion. A router may report "stop" for an ending that the provider named more exactly."""
    fields = {**(choice.get("provider_specific_fields") or {}), **choice}
    native: str = fields.get("native_finish_reason") or ""
    return native if _NOT_BY_THE_MODEL.search(native) else choice.get("finish_reason") or ""


def least_tokens(text: str) -> float:
    return min(len(_PIECE.findall(text)) * _LEAST_TOKENS_A_PIECE, len(text) / _MOST_CHARACTERS_A_TOKEN)
