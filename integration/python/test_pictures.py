"""Prompts that hold pictures and files: carried by the API, and refused by trainers that would drop them."""

from pathlib import Path

import ledgergym
import pytest
from ledgergym.skyrl import TextEnv
from ledgergym.trl import reward_function

pictured = ledgergym.load(Path(__file__).with_name("pictured.mjs"))


def test_tasks_datasets_and_episodes_carry_the_parts():
    [task] = pictured.tasks(num_tasks=1)
    parts = task.prompt[0]["content"][:3]
    assert [part["type"] for part in parts] == ["text", "image_url", "file"]
    assert pictured.dataset(num_tasks=1)[0]["prompt"] == task.prompt
    with pictured.episode(task.id) as episode:
        assert episode.prompt[0]["content"][:3] == parts


def test_trainers_refuse_them():
    [row] = pictured.dataset(num_tasks=1)
    with pytest.raises(ValueError, match="picture or a file"):
        reward_function(pictured)(prompts=[row["prompt"]], completions=["x"], id=[row["id"]])
    with pytest.raises(ledgergym.LedgergymError, match="picture or a file, which SkyRL"):
        TextEnv(pictured, row).init(row["prompt"])
