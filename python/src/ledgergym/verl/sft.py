"""verl's fine-tuning dataset, for the Parquet of `ledgergym solve --chat`.

Parquet gives a column one type. Tools differ in their arguments, so ours stores those as JSON, which verl's reader
leaves as text, and it fills in what a message lacks with nulls. A chat template would print both.
"""

import json

from verl.utils.dataset.multiturn_sft_dataset import MultiTurnSFTDataset

from ledgergym.results import Json, text_of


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
