"""Carries /workspace out of one sandbox and into another, as a list of [path, size] and the joined contents."""

from __future__ import annotations

import os
import site
import sys

import channel

ROOT = "/workspace"
MAX_PATH_BYTES = 1024


class OverLimit(Exception):
    """Its argument names the limit."""


def _is_plain_file_inside(entry: os.DirEntry[str]) -> bool:
    inside = not entry.is_symlink() or os.path.realpath(entry.path).startswith(f"{ROOT}/")
    return inside and os.path.isfile(entry.path) and os.access(entry.path, os.R_OK)


def _has_usable_name(path: str) -> bool:
    return path.isprintable() and len(path.encode()) <= MAX_PATH_BYTES


def survey(request: channel.Header) -> tuple[list[tuple[str, int]], list[str]]:
    """The paths to copy with their sizes (an empty folder ends in "/"), and the paths that cannot be copied."""
    kept: list[tuple[str, int]] = []
    left_out: list[str] = []
    folders, seen = [""], 0
    while folders:
        folder = folders.pop()
        entries = [entry for entry in os.scandir(f"{ROOT}/{folder}") if entry.name not in request["ignore"]]
        seen += len(entries)
        if seen > request["files"]:
            raise OverLimit("files")
        if folder and not entries:
            kept.append((folder, 0))
        for entry in entries:
            path = folder + entry.name
            if not _has_usable_name(f"{path}/"):
                left_out.append(path)
            elif entry.is_dir(follow_symlinks=False) and os.access(entry.path, os.R_OK | os.X_OK):
                folders.append(f"{path}/")
            elif _is_plain_file_inside(entry):
                kept.append((path, entry.stat().st_size))
            else:
                left_out.append(path)
    if sum(size for _, size in kept) > request["expandedBytes"]:
        raise OverLimit("expandedBytes")
    return sorted(kept), sorted(left_out)


def pack(files: list[tuple[str, int]]) -> bytes:
    contents = []
    for path, size in files:
        if size > 0:
            with open(f"{ROOT}/{path}", "rb") as file:
                contents.append(file.read(size))
    return b"".join(contents)


def unpack(files: list[tuple[str, int]], contents: bytes, mode: int) -> None:
    start = 0
    for path, size in files:
        os.makedirs(os.path.dirname(f"{ROOT}/{path}"), exist_ok=True)
        if not path.endswith("/"):
            with open(os.open(f"{ROOT}/{path}", os.O_WRONLY | os.O_CREAT, mode), "wb") as file:
                file.write(contents[start : start + size])
        start += size


def installed_packages(most: int = 5000) -> list[str]:
    """Every name that Python could import from outside the workspace."""
    folders = {*sys.path, *site.getsitepackages(), site.getusersitepackages()}
    readable = [folder for folder in folders if os.path.isdir(folder) and os.access(folder, os.R_OK)]
    return [name for folder in readable for name in os.listdir(folder)[:most]]
