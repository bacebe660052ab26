"""Calls a Python engine: requests on descriptor 3, replies on 4. The host trusts nothing that this process says."""

from __future__ import annotations

import json
import os
import sys

ROOT = "/workspace/"
SCRIPTS = os.path.dirname(__file__)
MAX_FIELDS = 5000
LARGEST = 1e15


def describe(error: BaseException) -> dict[str, object]:
    places = []
    trace = error.__traceback__
    while trace:
        places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    if isinstance(error, SyntaxError):
        places.append((str(error.filename), error.lineno or 0))
    file, line = next((place for place in reversed(places) if place[0].startswith(ROOT)), (ROOT, 0))
    return {"error": [kind.__name__ for kind in type(error).__mro__], "file": file[len(ROOT) :], "line": line}


def plain(value: object, longest_text: int) -> float | str | None:
    if isinstance(value, str) and len(value) <= longest_text:
        return value
    if isinstance(value, (int, float)) and not isinstance(value, bool) and abs(value) < LARGEST:
        return float(value)
    return None


def summarise(result: object, longest_text: int) -> dict[str, object]:
    if not isinstance(result, dict):
        return {"error": ["NotADict"]}
    if len(result) > MAX_FIELDS:
        return {"error": ["ResultTooLarge"]}
    return {"values": {field: plain(value, longest_text) for field, value in result.items() if isinstance(field, str)}}


def reply(tag: object, message: dict[str, object] | None) -> None:
    data = f"\n{tag} {json.dumps(message) if message else ''}\n".encode()
    while data:
        data = data[os.write(4, data) :]


def main(entry_file: str, function: str, longest_text: int) -> None:
    module = entry_file[: -len(".py")].replace("/", ".").replace(".__init__", "")
    sys.path[0] = ROOT.rstrip("/")
    sys.path.append(os.path.dirname(ROOT + entry_file))
    sys.argv = [ROOT + entry_file]
    # The engine's modules may share their names with ours, or with another that is loaded already.
    for name in os.listdir(SCRIPTS) + os.listdir(ROOT):
        if name.endswith(".py"):
            sys.modules.pop(name[: -len(".py")], None)
    # Or a worker that multiprocessing spawns would begin by running the supervisor's script.
    sys.modules["__main__"] = type(sys)("__main__")
    try:
        __import__(module)
        solve = getattr(sys.modules[module], function, None)
    except BaseException as error:
        return reply("load", describe(error))
    if not callable(solve):
        return reply("load", {"error": ["NoEntryFunction"]})
    reply("load", None)
    with open(3, "rb") as requests:
        for tag, case_id, folder in map(json.loads, requests):
            try:
                reply(tag, summarise(solve(case_id, folder), longest_text))
            except BaseException as error:
                reply(tag, describe(error))
                if isinstance(error, MemoryError):
                    return
