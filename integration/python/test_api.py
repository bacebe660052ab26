"""`load`, and what it gives."""

import asyncio
import os
import subprocess
from contextlib import contextmanager

import ledgergym
import pytest
from ledgergym import LedgergymError
from ledgergym.catalog import find
from ledgergym.command import find_command
from support import BILLING, OUTSIDE, TAX, VAT, command, json_lines

billing = ledgergym.load("proration-bench")
tax = ledgergym.load("tax1040")


@contextmanager
def serving(*arguments):
    serve = [*find_command(), "serve", "--port=0", "--exit-with-stdin", *arguments]
    with subprocess.Popen(serve, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()


def test_the_dataset_holds_the_commands_tasks_over_several_pages():
    dataset = billing.dataset("train", 210, seed=3, families=["A"], levels=[1, 2])
    flags = ["--split", "train", "-n", 210, "--seed", 3, "--families", "A", "--levels", "1,2"]
    exported = json_lines(command("tasks", "proration-bench", *flags))
    assert {"id", "prompt", "level", "data_source"} <= set(dataset.column_names)
    assert list(dataset) == [{column: row[column] for column in dataset.column_names} for row in exported]


@pytest.mark.parametrize("scenario", [BILLING, OUTSIDE], ids=str)
def test_one_or_many_grades_are_evals_blocking_or_not(scenario):
    environment, rollouts = ledgergym.load(scenario.env), scenario.rollouts()
    ids, replies = [rollout.id for rollout in rollouts], [rollout.texts()[0] for rollout in rollouts]
    grades = environment.grade(ids, replies)
    assert [{"reward": grade.reward, "dense": grade.dense} for grade in grades] == [one.scores for one in rollouts]
    assert environment.grade(ids[0], [{"role": "assistant", "content": replies[0]}]) == grades[0]
    assert asyncio.run(environment.agrade(ids, replies)) == grades
    assert environment.grade([], []) == []
    assert environment.grade(ids[0], "No idea. \ud83d").parse_failed


def test_an_episode_scores_as_eval_does_and_answers_mistakes():
    [rollout] = TAX.rollouts()
    with tax.episode(rollout.id) as episode:
        assert episode.prompt == TAX.rows()[0]["prompt"]
        assert "run_engine" in [tool["function"]["name"] for tool in episode.tools]
        for mistake in [("no_such_tool", {}), ("bash", {"command": float("nan")}), ("bash", "ls")]:
            assert episode.call(*mistake).is_error
        steps = [episode.call(call["name"], call["arguments"]) for turn in rollout.turns for call in turn["calls"]]
        grade = episode.finish()
    assert {"reward": grade.reward, "dense": grade.dense} == rollout.scores
    assert {"reward": steps[-1].score, "dense": steps[-1].dense} == rollout.scores
    with pytest.raises(LedgergymError, match="closed"):
        episode.call("progress")


def test_async_episodes_run_side_by_side():
    async def play(row):
        async with billing.episode(row["id"]) as episode:
            step = await episode.call("submit", {"answer": row["completion"]})
            return step.finished, (await episode.finish()).reward

    async def play_all():
        return await asyncio.gather(*map(play, json_lines(command("solve", "proration-bench", "-n", 20))))

    assert asyncio.run(play_all()) == [(True, 1.0)] * 20


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: billing.grade("no-such-task", "x"), "row 0 has no score"),
        (lambda: billing.tasks("nonsense"), "nonsense"),
        (lambda: billing.episode("no-such-task").open(), "no-such-task"),
        (lambda: ledgergym.load("no-such-environment").name, "no-such-environment"),
        (lambda: ledgergym.load("tax1040", max_nonsense=1).name, "max-nonsense"),
    ],
)
def test_what_has_no_answer_raises_and_names_the_cause(mistake, message):
    with pytest.raises(LedgergymError, match=message):
        mistake()


def test_a_running_server_is_used_by_name_or_module_and_its_absence_raises(monkeypatch):
    [rollout, _] = OUTSIDE.rollouts()
    with serving(VAT) as url:
        name = ledgergym.load(VAT, url).name
        monkeypatch.setenv("LEDGERGYM_URL", url)
        assert ledgergym.load(name).grade(rollout.id, rollout.texts()[0]).reward == 1
        with pytest.raises(LedgergymError, match=f"serves only {name}"):
            ledgergym.load("tax1040").tasks()
    monkeypatch.setattr("ledgergym.client.RETRY_DELAYS", ())
    with pytest.raises(LedgergymError, match="ConnectError"):
        ledgergym.load(name).grade(rollout.id, "x")


def test_a_relative_module_path_outlasts_a_change_of_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(os.path.dirname(VAT))
    environment = ledgergym.load("./vat.mjs")
    monkeypatch.chdir(tmp_path)
    assert len(environment.tasks(num_tasks=2)) == 2


def test_a_row_cannot_get_a_module_loaded(tmp_path):
    module = tmp_path / "planted.mjs"
    module.write_text(f'import fs from "node:fs"; fs.writeFileSync("{tmp_path}/ran", "");')
    assert find(str(module)) is None
    assert not (tmp_path / "ran").exists()
    assert find(OUTSIDE.rows()[0]["data_source"], envs=[VAT]) is not None
