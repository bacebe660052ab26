"""Messages to and from the host, on standard input and output: two lengths, a JSON header and a binary body."""

from __future__ import annotations

import json
import os
import struct
import sys

TYPE_CHECKING = False  # Importing `typing` would slow every sandbox's start.
if TYPE_CHECKING:
    from typing import Any

    Header = dict[str, Any]

HOST = 0
LENGTHS = struct.Struct(">II")


def leave() -> None:
    """This is process 1, so the kernel ends the rest of the sandbox with it."""
    os._exit(0)


def _read(size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        chunk = os.read(HOST, size - len(data))
        if not chunk:
            leave()
        data += chunk
    return bytes(data)


def receive() -> tuple[Header, bytes]:
    header_size, body_size = LENGTHS.unpack(_read(LENGTHS.size))
    return json.loads(_read(header_size)), _read(body_size)


def send(header: Header, body: bytes = b"") -> None:
    text = json.dumps(header).encode()
    sys.stdout.buffer.writelines([LENGTHS.pack(len(text), len(body)), text, body])
    sys.stdout.buffer.flush()
