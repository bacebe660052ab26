#!/usr/bin/env python3
"""Usage: ledgergym-tool NAME [JSON]

Calls one of the task's tools. Without JSON, reads it from standard input. With --mcp, is an MCP server on stdio.
"""

import json
import os
import socket
import sys
import threading

SOCKET = os.environ.get("LEDGERGYM_SOCKET", "/run/ledgergym/socket")
GREETING = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "shell", "version": "1"}}


def relay(connection: socket.socket) -> None:
    def send_input() -> None:
        while data := os.read(0, 65536):
            connection.sendall(data)
        connection.shutdown(socket.SHUT_WR)

    threading.Thread(target=send_input, daemon=True).start()
    while data := connection.recv(65536):
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


def call(connection: socket.socket, tool: str, text: str) -> None:
    try:
        params = {"name": tool, "arguments": json.loads(text.strip() or "{}")}
        messages: list[dict[str, object]] = [
            {"id": 1, "method": "initialize", "params": GREETING},
            {"method": "notifications/initialized"},
            {"id": 2, "method": "tools/call", "params": params},
        ]
        lines = [json.dumps({"jsonrpc": "2.0", **message}, allow_nan=False) + "\n" for message in messages]
    except ValueError as error:
        sys.exit(f"The arguments are not valid JSON: {error}")
    connection.sendall("".join(lines).encode())
    for reply in map(json.loads, connection.makefile("rb")):
        if "error" in reply:
            sys.exit(reply["error"]["message"])
        if reply.get("id") == 2:
            print("".join(block.get("text", "") for block in reply["result"]["content"]))
            return
    sys.exit("The task's server ended the connection.")


def main(arguments: list[str]) -> None:
    if len(arguments) not in (1, 2) or arguments[0] in ("-h", "--help"):
        sys.exit(__doc__)
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(SOCKET)
        if arguments == ["--mcp"]:
            relay(connection)
        elif len(arguments) == 2:
            call(connection, *arguments)
        else:
            call(connection, arguments[0], "" if sys.stdin.isatty() else sys.stdin.read())


main(sys.argv[1:])
