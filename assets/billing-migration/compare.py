"""Compares the engine with the history: in all, or on groups of accounts such as A0012,A0345."""

from __future__ import annotations

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from engine import solve

Json = dict[str, Any]

PROFILE = ["country", "currency", "segment", "channel", "payment_method", "contract", "industry", "start", "plan"]


def engine_totals(account: Json, folder: str) -> list[int]:
    Path(folder, "account.json").write_text(json.dumps(account))
    return list(solve(account["id"], folder).values())


def differences(account: Json, totals: list[int]) -> list[int]:
    billed = account["billed"]
    if "sum" in billed:
        return [billed["sum"] - sum(totals)]
    return [real - ours for real, ours in zip(billed["totals"], totals)]


def story(account: Json) -> str:
    profile = " ".join(account[name] for name in PROFILE)
    events = "; ".join(" ".join(map(str, event.values())).replace(":00:00Z", "h") for event in account["events"])
    usage = " ".join("/".join(map(str, units.values())) for units in account["usage"])
    return f"{profile} x{account['seats']} trial {account['trial_days']} | {events} | usage {usage}"


def show(account: Json, totals: list[int], is_brief: bool) -> None:
    print(account["id"], "engine", totals, "billed less engine", differences(account, totals))
    if is_brief:
        return
    print("  ", story(account))
    for related in account["related"]:
        print("   related:", story(related))
    for number, (lines, gap) in enumerate(zip(account["billed"].get("lines", []), differences(account, totals)), 1):
        if gap:
            print(f"   invoice {number}:", ", ".join(f"{line['type']} {line['amount']}" for line in lines))


def main(arguments: list[str], folder: str) -> None:
    rows = map(json.loads, Path("/srv/billing/history.jsonl").read_text().splitlines())
    history = {account["id"]: account for account in rows}
    groups = [argument.split(",") for argument in arguments if argument != "--brief"]
    for group in groups:
        for account_id in group:
            show(history[account_id], engine_totals(history[account_id], folder), "--brief" in arguments)
        print()
    if not groups:
        right = sum(not any(differences(account, engine_totals(account, folder))) for account in history.values())
        print(f"{right} of {len(history)} accounts are billed as the old system billed them")


with tempfile.TemporaryDirectory() as scratch:
    main(sys.argv[1:], scratch)
