"""Puts the ledgergym command into the wheel: its build, the packages that it depends on, and Node."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLE = "ledgergym/_bundle"
CLIENT_ONLY = "LEDGERGYM_CLIENT_ONLY"

# What every machine has: the libraries that a manylinux wheel may assume, and those of macOS itself.
SYSTEM_LIBRARY = re.compile(
    r"(^|/)(linux-vdso|ld-linux[\w-]*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+))\.so[.\d]*$|^/usr/lib/.*\.dylib$|^/System/"
)
DESCRIBE_NODE = "JSON.stringify({ path: process.execPath, libraries: process.report.getReport().sharedObjects })"


def refuse(problem: str) -> SystemExit:
    return SystemExit(
        f"error: {problem}. The wheel embeds the Node that builds it, so put a build from nodejs.org first on PATH. "
        f"Or set {CLIENT_ONLY}=1 for a wheel without one, which needs a checkout or a running server."
    )


def find_node() -> Path:
    if not shutil.which("node"):
        raise refuse("there is no Node on PATH")
    clean = {name: value for name, value in os.environ.items() if name not in ("LD_PRELOAD", "NODE_OPTIONS")}
    described = json.loads(subprocess.check_output(["node", "-p", DESCRIBE_NODE], env=clean))
    node = Path(described["path"]).resolve()
    needed = [Path(path).name for path in described["libraries"] if not SYSTEM_LIBRARY.search(path)]
    if others := [name for name in needed if name != node.name]:
        raise refuse(f"{node} needs other libraries ({', '.join(others)})")
    return node


def find_licence(node: Path) -> Path:
    prefix = node.parent.parent
    for path in (prefix / "share/doc/nodejs/LICENSE", prefix / "LICENSE"):
        if path.is_file() and path.read_text(encoding="utf-8").startswith("Node.js is licensed"):
            return path
    raise refuse(f"{node} has no LICENSE beside it")


def platform_tag(node: Path) -> str:
    platform = re.sub(r"[-.]", "_", sysconfig.get_platform())
    glibc = [int(minor) for minor in re.findall(rb"GLIBC_2\.(\d+)", node.read_bytes())]
    return platform.replace("linux", f"manylinux_2_{max(glibc)}") if glibc else platform


def build_package(root: Path) -> None:
    """A package that npm has installed is built already, and has no sources."""
    if (root / "src").is_dir():
        is_installed = (root / "node_modules/typescript").is_dir()
        command = ["npm", "run", "build"] if is_installed else ["npm", "ci", "--include=dev"]
        subprocess.run(command, cwd=root, stdout=sys.stderr, check=True)


def package_files(root: Path) -> dict[str, str]:
    script = "import(process.argv[1]).then((module) => console.log(JSON.stringify(module.installedFiles())))"
    listed = subprocess.check_output(["node", "-e", script, (root / "dist/core/installed-files.js").as_uri()])
    return {file: f"{BUNDLE}/{path}" for file, path in json.loads(listed).items()}


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install runs the checkout.
        if version == "editable" or os.environ.get(CLIENT_ONLY):
            return
        root = Path(self.root).resolve().parent
        if not (root / "package.json").is_file():
            raise SystemExit("error: build the wheel in ledgergym's own folder: pip wheel ./python")
        node = find_node()
        runtime = {str(node): f"{BUNDLE}/node", str(find_licence(node)): f"{BUNDLE}/node.LICENSE"}
        build_package(root)
        build_data["force_include"].update({**runtime, **package_files(root)})
        build_data.update(pure_python=False, tag=f"py3-none-{platform_tag(node)}")
