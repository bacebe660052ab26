"""Finds the ledgergym command, which is a Node program, and is its entry point in a Python environment."""

import os
import shutil
import sys
from pathlib import Path

from ledgergym.errors import LedgergymError

HERE = Path(__file__).resolve().parent
# Filled by hatch_build.py.
BUNDLE = HERE / "_bundle"


def _node() -> str:
    return shutil.which("node", path=BUNDLE) or "node"


def _installed_from() -> Path | None:
    """The folder that was given to pip. The Node package lies around it."""
    import json
    from importlib.metadata import PackageNotFoundError, distribution
    from urllib.parse import urlparse
    from urllib.request import url2pathname

    try:
        record = distribution("ledgergym").read_text("direct_url.json")
    except PackageNotFoundError:
        return None
    return Path(url2pathname(urlparse(json.loads(record)["url"]).path)) if record else None


def _script_in(package: Path) -> Path | None:
    script = package / "bin" / "ledgergym.js"
    return script if script.is_file() and (package / "dist").is_dir() else None


def _script_on_path() -> Path | None:
    """Only npm's link: this package's own command has the same name."""
    found = (Path(folder, "ledgergym").resolve() for folder in os.get_exec_path())
    return next((script for script in found if script.suffix == ".js"), None)


def _installed_command() -> list[str]:
    script = _script_in(BUNDLE / "node_modules" / "ledgergym") or _script_in(HERE.parent.parent.parent)
    if not script and (source := _installed_from()):
        script = _script_in(source.parent)
    if script := script or _script_on_path():
        return [_node(), str(script)]
    raise LedgergymError(
        "cannot find the ledgergym command: run `npm ci` in its checkout, "
        "set LEDGERGYM_BIN to its path, or set LEDGERGYM_URL to a running server"
    )


def find_command() -> list[str]:
    if given := os.environ.get("LEDGERGYM_BIN"):
        return [_node(), given] if given.endswith(".js") else [given]
    return _installed_command()


def main() -> None:
    """Becomes the command, so that signals, streams and the exit code are its own."""
    try:
        # Not LEDGERGYM_BIN, which may name this very program.
        command = _installed_command()
        os.execvp(command[0], [*command, *sys.argv[1:]])
    except LedgergymError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: cannot run Node: {error.strerror}")
