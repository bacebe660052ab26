"""An environment's tasks, grader and episodes."""

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, overload

from ledgergym.background import block_on, wait_on
from ledgergym.play import EpisodeContext, chat_tool
from ledgergym.results import Completion, Grade, Json, Task
from ledgergym.server import Server
from ledgergym.source import Source

if TYPE_CHECKING:
    from datasets import Dataset


class Environment:
    """Safe to share between threads, to fork and to pickle: each process starts its own server on first need.

    Whatever leaves it without an answer raises `LedgergymError`.
    """

    def __init__(self, source: Source) -> None:
        self._source = source
        self._uses_tools: bool | None = None

    def __repr__(self) -> str:
        return f"Environment({self._source.env or self._source.name!r})"

    @property
    def name(self) -> str:
        async def name_on(_: Server, name: str) -> str:
            return name

        return self._source.name or block_on(self._source.use(name_on))

    @property
    def uses_tools(self) -> bool:
        """Whether the model works through tools over many turns. If not, its one reply is graded."""
        if self._uses_tools is None:
            self._uses_tools = bool(self._fetch("about")["uses_tools"])
        return self._uses_tools

    @property
    def tools(self) -> list[Json]:
        """An episode's tools, in the shape that chat templates take."""
        return [chat_tool(tool) for tool in self._fetch("tools")["tools"]]

    def _fetch(self, route: str, body: Json | None = None) -> Json:
        return block_on(self._source.ask(lambda client: client.fetch(route, body)))

    def pages(self, selection: Json) -> Iterator[Json]:
        """The replies of the `select` route, each asked for when it is needed."""
        loaded, size = 0, 1
        while loaded < size:
            page = self._fetch("select", {**selection, "start": loaded})
            loaded, size = loaded + len(page["tasks"]), page["size"]
            yield page

    def tasks(self, split: str | None = None, num_tasks: int | None = None, **selectors: object) -> list[Task]:
        """Selects as the command does: `tasks("train", 1000, seed=1, levels=[1, 2], variants=["compact"])`."""
        given = {"split": split, "num_tasks": num_tasks, **selectors}
        selection = {name: value for name, value in given.items() if value is not None}
        pages = self.pages(selection)
        return [Task(task["id"], task["prompt"], task["labels"]) for page in pages for task in page["tasks"]]

    def dataset(self, split: str | None = None, num_tasks: int | None = None, **selectors: object) -> "Dataset":
        """`tasks`, with the columns `id`, `prompt`, `data_source` and one for each label."""
        try:
            from datasets import Dataset
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError("`dataset` needs Hugging Face datasets: pip install datasets") from error

        tasks = self.tasks(split, num_tasks, **selectors)
        labels = dict.fromkeys(label for task in tasks for label in task.labels)
        columns = {
            "id": [task.id for task in tasks],
            "prompt": [task.prompt for task in tasks],
            **{label: [task.labels.get(label) for task in tasks] for label in labels},
            "data_source": [self.name] * len(tasks),
        }
        if all(isinstance(message["content"], str) for task in tasks for message in task.prompt):
            return Dataset.from_dict(columns)
        return Dataset.from_dict(columns, on_mixed_types="use_json")

    @overload
    def grade(self, id: str, completion: Completion) -> Grade: ...
    @overload
    def grade(self, id: list[str] | tuple[str, ...], completion: Sequence[Completion]) -> list[Grade]: ...
    def grade(self, id: str | Sequence[str], completion: Completion | Sequence[Completion]) -> Grade | list[Grade]:
        """One id and its completion, or a list of each. Where the model uses tools, a completion is an engine."""
        return block_on(self._grade(id, completion))

    @overload
    async def agrade(self, id: str, completion: Completion) -> Grade: ...
    @overload
    async def agrade(self, id: list[str] | tuple[str, ...], completion: Sequence[Completion]) -> list[Grade]: ...
    async def agrade(
        self, id: str | Sequence[str], completion: Completion | Sequence[Completion]
    ) -> Grade | list[Grade]:
        return await wait_on(self._grade(id, completion))

    async def _grade(self, id: str | Sequence[str], completion: Sequence[object]) -> Grade | list[Grade]:
        if isinstance(id, str):
            rows = [{"id": id, "completion": completion}]
        elif isinstance(completion, str) or len(id) != len(completion):
            raise ValueError(f"{len(id)} ids need a list of {len(id)} completions")
        else:
            rows = [{"id": one, "completion": work} for one, work in zip(id, completion, strict=True)]  # type: ignore[dict-item]
        grades = [Grade.from_json(row) for row in await self._source.ask(lambda client: client.grade(rows))]
        return grades[0] if isinstance(id, str) else grades

    def episode(self, id: str) -> EpisodeContext:
        """For `with` or `async with`. A single-turn task is answered through the tool `submit`."""
        return EpisodeContext(self._source, id)


def load(env: str | os.PathLike[str], url: str | None = None, **server_options: str | int) -> Environment:
    """`env` is a built-in environment's name, or the module path or package name of your own.

    `url`, or LEDGERGYM_URL, names a running `ledgergym serve`. Otherwise one is started on first need, with
    `server_options` as its flags: `max_engine_runs=20` gives `--max-engine-runs=20`.
    """
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in server_options.items()]
    return Environment(Source(os.fspath(env), url, flags))
