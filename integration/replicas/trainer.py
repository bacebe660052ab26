"""Holds episodes open through the proxy. Each line of input is an order, and gets one line of JSON back."""

import asyncio
import json
import sys

from openreward import AsyncOpenReward


async def open_episodes(environment, count):
    tasks = await environment.list_tasks("test")
    return [await environment.session(tasks[index % len(tasks)]).__aenter__() for index in range(count)]


async def submit(session, answers):
    """The reward, or the name of the error."""
    try:
        return (await session.call_tool("submit", {"answer": answers[session.task.task_spec["id"]]})).reward
    except Exception as error:
        return type(error).__name__
    finally:
        await session.__aexit__()


async def main():
    with open("solved.jsonl") as file:
        answers = {row["id"]: row["completion"] for row in map(json.loads, file)}
    environment = AsyncOpenReward().environments.get("proration-bench")
    sessions = []
    while order := (await asyncio.to_thread(sys.stdin.readline)).split():
        if order[0] == "open":
            sessions += await open_episodes(environment, int(order[1]))
            reply = [session.sid for session in sessions]
        else:
            reply = await asyncio.gather(*(submit(session, answers) for session in sessions))
            sessions = []
        print(json.dumps(reply), flush=True)


asyncio.run(main())
