"""proration-bench as a plain Inspect task: one model call and one grading request a sample, with no ORS session."""

import json
import os

import aiohttp
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer
from inspect_ai.solver import TaskState, generate


@scorer(metrics=[mean()])
def billing() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        rows = [{"id": state.sample_id, "completion": state.output.completion}]
        async with aiohttp.request("POST", f"{os.environ['GRADER_URL']}/grade", json={"rows": rows}) as response:
            return Score(value=(await response.json())["rows"][0]["reward"])

    return score


def sample(line: str) -> Sample:
    row = json.loads(line)
    system, user = (message["content"] for message in row["prompt"])
    return Sample(id=row["id"], input=[ChatMessageSystem(content=system), ChatMessageUser(content=user)])


@task
def proration() -> Task:
    with open(os.environ["TASKS_FILE"]) as file:
        return Task(dataset=[sample(line) for line in file], solver=generate(), scorer=billing())
