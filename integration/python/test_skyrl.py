"""In the real skyrl-gym, stepped as SkyRL's generator steps it."""

import subprocess
import sys

import ledgergym.skyrl
import pytest
import skyrl_gym
from skyrl_gym.envs.base_text_env import BaseTextEnv
from skyrl_gym.envs.registration import registry
from skyrl_gym.metrics import aggregate_for_environment
from support import ROOT, SCENARIOS, SIGNALS, TAX, kill_servers


@pytest.fixture(autouse=True)
def restore_registry():
    before = dict(registry)
    yield
    registry.clear()
    registry.update(before)


def start(row, max_turns=20):
    env = skyrl_gym.make(row["data_source"], env_config={}, extras={**row, "max_turns": max_turns})
    assert isinstance(env, BaseTextEnv)
    return env, env.init(row["prompt"])[0]


def play(env, replies):
    steps = []
    for reply in replies:
        steps.append(env.step(reply))
        if steps[-1]["done"]:
            break
    metrics = env.get_metrics()
    env.close()
    return steps, metrics


@pytest.mark.parametrize("signal", SIGNALS)
@pytest.mark.parametrize("scenario", SCENARIOS, ids=str)
def test_a_rollouts_rewards_add_up_to_evals(scenario, signal):
    [name] = ledgergym.skyrl.register(scenario.env, signal=signal)
    for row, rollout in zip(scenario.rows(), scenario.rollouts(), strict=True):
        steps, metrics = play(start(row)[0], rollout.texts())
        assert steps[-1]["done"]
        assert sum(step["reward"] for step in steps) == pytest.approx(rollout.scores[signal])
        assert aggregate_for_environment(name, [metrics])[signal] == rollout.scores[signal]


@pytest.mark.parametrize("signal", SIGNALS)
def test_a_rollout_that_skyrl_cuts_short_keeps_its_score_and_a_second_run_adds_nothing(signal):
    ledgergym.skyrl.register(signal=signal)
    [row], [rollout] = TAX.rows(), TAX.rollouts("regress")
    *calls, _ = rollout.texts()
    env, prompt = start(row)
    assert '"name": "run_engine"' in prompt[0]["content"]
    steps, metrics = play(env, [*calls, calls[-1], '<tool_call>{"name": "bash"', "<tool_call>[]</tool_call>"])
    assert not any(step["done"] for step in steps)
    assert all("Not run" in step["observations"][0]["content"] for step in steps[-2:])
    assert sum(step["reward"] for step in steps) == pytest.approx(rollout.scores[signal])
    assert metrics[signal] == rollout.scores[signal]


def test_calls_are_read_outside_thinking_and_may_hold_tags():
    ledgergym.skyrl.register("tax1040")
    echo = '<tool_call>{{"name": "bash", "arguments": {{"command": "echo \'{}\'"}}}}</tool_call>'.format
    replies = [f"<think>{echo('no')}</think>{echo('</think></tool_call><tool_call>')}", echo("last turn"), echo("no")]
    steps, _ = play(start(TAX.rows()[0], max_turns=2)[0], replies)
    assert steps[0]["observations"][0]["content"].split()[1:-1] == ["</think></tool_call><tool_call>"]
    assert [step["done"] for step in steps] == [False, True]


def test_a_lost_episode_raises():
    ledgergym.skyrl.register("tax1040")
    env, _ = start(TAX.rows()[0])
    kill_servers()
    with pytest.raises(ledgergym.LedgergymError):
        env.step("Done.")


def test_the_example_runs():
    printed = subprocess.check_output([sys.executable, ROOT / "examples/trainers/skyrl_rollout.py"], text=True)
    assert "Hello" in printed
    assert printed.endswith("reward 0.0\n")
