"""How `corpus build` talks to an adapter: one JSON job a line on stdin, one JSON reply a line on stdout."""

import json
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from types import SimpleNamespace
from typing import Any

# A household or one of its documents: the fields of the TypeScript type in snake_case, with money in dollars.
Record = SimpleNamespace
# Only the parameters that an Act changes, under the names that the engine gives them.
Reform = dict[str, Any]
# For each line id, one unrounded value per household.
Columns = dict[str, list[float]]


@dataclass
class Lines:
    """An adapter's answer, filed by who did the work."""

    # The outside engine applied the law.
    engine: Columns = field(default_factory=dict)
    # The engine lacks the rule, so its adapter applied it.
    adapter: Columns = field(default_factory=dict)
    # Boxes of the documents, added up.
    echo: Columns = field(default_factory=dict)
    # Other lines, added or subtracted as the form prints it. The engine worked out at least one of them.
    arithmetic: Columns = field(default_factory=dict)

    def __getitem__(self, line: str) -> list[float]:
        return {**self.engine, **self.adapter, **self.echo, **self.arithmetic}[line]

    def columns_for_sum(self, terms: list[str]) -> Columns:
        """Where a sum of these lines is filed: it is the engine's work only if one of them is."""
        if any(term in self.engine or term in self.arithmetic for term in terms):
            return self.arithmetic
        return self.adapter if any(term in self.adapter for term in terms) else self.echo


def serve(calculate: Callable[[list[Record], int, Reform], Lines]) -> None:
    replies = sys.stdout
    # Whatever an engine prints must stay out of the replies.
    sys.stdout = sys.stderr
    for text in sys.stdin:
        job = json.loads(text, object_hook=lambda fields: Record(**fields))
        lines = calculate(job.households, job.year, dict(job.reform))
        print(json.dumps(asdict(lines), allow_nan=False), file=replies, flush=True)
