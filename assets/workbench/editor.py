"""The file tools. They touch only regular files, so none can block."""

from __future__ import annotations

import os
import stat

import channel


def _require_regular(status: os.stat_result) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise ValueError("Is a directory")
    # /proc/self is process 1, whose memory and pipes are not the agent's to use.
    if not stat.S_ISREG(status.st_mode) or status.st_dev == os.stat("/proc").st_dev:
        raise ValueError("Not a regular file")


def _require_size(size: int, most: int) -> None:
    if size > most:
        raise ValueError(f"Larger than {most} bytes; use bash")


def read_file(path: str, most: int) -> bytes:
    fd = os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
    try:
        status = os.fstat(fd)
        _require_regular(status)
        _require_size(status.st_size, most)
        return os.read(fd, status.st_size)
    finally:
        os.close(fd)


def write_file(path: str, content: bytes) -> None:
    """Replaces the file in one step, so that a full disk cannot cost the old text."""
    if path.endswith("/"):
        raise ValueError("Names a folder, not a file")
    path = os.path.realpath(path)
    mode = 0o644
    if os.path.lexists(path):
        status = os.stat(path)
        _require_regular(status)
        mode = stat.S_IMODE(status.st_mode)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = os.path.join(os.path.dirname(path), f".draft-{os.urandom(8).hex()}")
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            file.write(content)
        os.rename(draft, path)
    finally:
        if os.path.lexists(draft):
            os.remove(draft)


def edit_file(path: str, edits: list[channel.Header], most: int) -> int:
    """Applies all of the edits or none, and returns how many places changed."""
    content = read_file(path, most)
    replaced = 0
    for number, edit in enumerate(edits, 1):
        old, new = edit["old_string"].encode(), edit["new_string"].encode()
        subject = f"old_string of edit {number}" if len(edits) > 1 else "old_string"
        count = content.count(old)
        if count == 0:
            raise ValueError(f"{subject} was not found; nothing was changed")
        if count > 1 and not edit.get("replace_all"):
            raise ValueError(f"{subject} occurs {count} times; add context or set replace_all. Nothing was changed")
        _require_size(len(content) + count * (len(new) - len(old)), most)
        content = content.replace(old, new)
        replaced += count
    write_file(path, content)
    return replaced
