"""verl's fine-tuning dataset, for the Parquet of `ledgergym solve --chat`.

Parquet gives a column one type. Tools differ in their arguments, so ours stores those as JSON, which verl's reader
leaves as text, and it fills in what a message lacks with nulls. A chat template would print both.

verl also renders each message apart, which Qwen3.5's template refuses and Qwen3-Coder's gets wrong. So a conversation
in Qwen's format is rendered whole, and then cut into turns.
"""

import json

import torch
from verl.utils.dataset.multiturn_sft_dataset import MultiTurnSFTDataset

from ledgergym.results import Json, text_of

TURN_START = "<|im_start|>"


def _turn_starts(ids: list[int], marker: int, messages: list[Json]) -> list[int]:
    """Where each message starts, then the end. Tool results in a row share a turn, which goes to the last of them."""
    marks = [place for place, token in enumerate(ids) if token == marker]
    starts = [len(ids)]
    for index in range(len(messages) - 1, 0, -1):
        is_shared = [each["role"] for each in messages[index : index + 2]] == ["tool", "tool"]
        starts.append(starts[-1] if is_shared else marks.pop())
    return [0, *reversed(starts)]


def _decoded(item: Json, field: str) -> Json:
    function = item["function"]
    value = json.loads(function[field]) if isinstance(function[field], str) else function[field]
    return {**item, "function": {**function, field: value}}


def _message(stored: Json) -> Json:
    message = {field: value for field, value in stored.items() if value is not None}
    if "tool_calls" in message:
        message["tool_calls"] = [_decoded(call, "arguments") for call in message["tool_calls"]]
    return {**message, "content": text_of(message, "verl")}


class ChatDataset(MultiTurnSFTDataset):  # type: ignore[misc]
    def _read_files_and_process(self) -> None:
        super()._read_files_and_process()
        if self.tools is not None:
            self.tools: list[list[Json] | None] | None = [
                [_decoded(tool, "parameters") for tool in tools] if isinstance(tools, list) else None
                for tools in self.tools
            ]

    def _build_messages(self, example: Json) -> list[Json]:
        messages = [_message(message) for message in example[self.messages_key]]
        built: list[Json] = super()._build_messages({**example, self.messages_key: messages})
        return built

    def _process_single_message(
        self,
        index: int,
        message: Json,
        full_message: list[Json],
        tools: list[Json] | None = None,
        enable_thinking: bool | None = None,
    ) -> tuple[object, ...]:
        if TURN_START not in (self.tokenizer.chat_template or ""):
            return tuple(super()._process_single_message(index, message, full_message, tools, enable_thinking))
        # verl asks for the messages in order, and gives the tools with the first.
        if index == 0:
            thinking = {} if enable_thinking is None else {"enable_thinking": enable_thinking}
            settings = {**self.apply_chat_template_kwargs, **thinking}
            text = self.tokenizer.apply_chat_template(full_message, tools=tools, tokenize=False, **settings)
            self._ids: list[int] = self.tokenizer.encode(text, add_special_tokens=False)
            self._starts = _turn_starts(self._ids, self.tokenizer.convert_tokens_to_ids(TURN_START), full_message)
        ids = torch.tensor(self._ids[self._starts[index] : self._starts[index + 1]], dtype=torch.long)
        loss_mask = torch.full_like(ids, int(message["role"] == "assistant"))
        loss_mask[: len(self.tokenizer.encode(f"{TURN_START}assistant\n", add_special_tokens=False))] = 0
        return ids, loss_mask, torch.ones_like(ids), {}
