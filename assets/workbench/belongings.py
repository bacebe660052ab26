"""Carries all that an agent has written into a new sandbox, with links, modes and history."""

from __future__ import annotations

import io
import os


def pack(folders: list[str]) -> bytes:
    import tarfile  # Slow to load, and seldom needed.

    devices = {os.stat(folder).st_dev for folder in folders}

    def if_written(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
        # An interpreter that the host keeps under /tmp is mounted there.
        return member if os.lstat(f"/{member.name}").st_dev in devices else None

    result = io.BytesIO()
    with tarfile.open(fileobj=result, mode="w:gz", compresslevel=1) as tar:
        for folder in folders:
            tar.add(folder, filter=if_written)
    return result.getvalue()


def unpack(archive: bytes) -> None:
    import tarfile

    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        # Only `pack` makes these archives, and links must arrive as they were.
        tar.extraction_filter = lambda member, _: member
        tar.extractall("/")
