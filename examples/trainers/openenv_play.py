"""
Plays tasks through OpenEnv's own client, with any OpenAI-compatible model, and prints each reward.

    ledgergym serve --reward score
    python openenv_play.py http://127.0.0.1:8080/proration-bench http://127.0.0.1:8000/v1 MODEL 4
"""

from __future__ import annotations

import json
import os
import sys
from typing import Any

from openai import OpenAI
from openenv.core import GenericEnvClient, SyncEnvClient

MAX_TURNS = 100

url, model_url, model, count = sys.argv[1:]
llm = OpenAI(base_url=model_url, api_key=os.environ.get("MODEL_KEY", "none"))


def play(env: SyncEnvClient[Any, Any, Any], index: int) -> float:
    task = env.reset(split="test", index=index).observation
    messages = task["messages"]
    tools: list[Any] = []
    for tool in task["tools"]:
        function = {"name": tool["name"], "description": tool["description"], "parameters": tool["input_schema"]}
        tools.append({"type": "function", "function": function})
    reward = 0.0
    for _ in range(MAX_TURNS):
        reply = llm.chat.completions.create(model=model, messages=messages, tools=tools).choices[0].message.to_dict()
        calls: Any = reply.get("tool_calls")
        if not calls:
            break
        messages.append(reply)
        for call in calls:
            name, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
            step = env.step({"tool_name": name, "arguments": arguments})
            reward = step.reward
            if step.done:
                return reward
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": step.observation["result"]})
    return reward


# A run of an engine can take longer than the client's default of a minute.
with GenericEnvClient(base_url=url, message_timeout_s=3600).sync() as client:
    for number in range(int(count)):
        print(play(client, number))
