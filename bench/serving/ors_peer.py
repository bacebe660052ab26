"""The reference ORS server with the least environment there can be, and logging off."""

import logging
import socket

import structlog
import uvicorn
from ors import Environment, Server, TextBlock, ToolOutput, tool
from pydantic import BaseModel


class Answer(BaseModel):
    answer: str


class Trivial(Environment):
    @classmethod
    def list_splits(cls) -> list[str]:
        return ["test"]

    @classmethod
    def list_tasks(cls, split: str) -> list[dict[str, str]]:
        return [{"id": "0"}]

    async def get_prompt(self) -> list[TextBlock]:
        return [TextBlock(text="What is 2 + 2?")]

    @tool
    async def submit(self, params: Answer) -> ToolOutput:
        """Submits the answer."""
        return ToolOutput(blocks=[TextBlock(text="Done.")], reward=float(params.answer == "4"), finished=True)


structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR))
listener = socket.create_server(("127.0.0.1", 0))
print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
config = uvicorn.Config(Server([Trivial]).app, log_level="error", access_log=False, timeout_keep_alive=60)
uvicorn.Server(config).run(sockets=[listener])
