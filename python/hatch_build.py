"""Puts the ledgergym command into the wheel: its build, the packages that it depends on, and Node."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLE = "ledgergym/_bundle"
PACKAGE = f"{BUNDLE}/node_modules/ledgergym"
CLIENT_ONLY = "LEDGERGYM_CLIENT_ONLY"

# What every machine has: the libraries that a manylinux wheel may assume, and those of macOS itself.
SYSTEM_LIBRARY = re.compile(
    r"(^|/)(linux-vdso|ld-linux[\w-]*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+))\.so[.\d]*$|^/usr/lib/.*\.dylib$|^/System/"
)
# Never read when a program runs.
NEEDLESS = re.compile(r"(\.map|\.d\.[cm]?ts|\.tsbuildinfo|\.pyc)$")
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


def manifest_of(package: Path) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads((package / "package.json").read_bytes())
    return manifest


def add_dependencies(package: Path, found: set[Path]) -> None:
    """Looks each one up as Node does. So whatever is loaded late, or by a thread, is there without being listed."""
    manifest = manifest_of(package)
    optional = manifest.get("optionalDependencies", {})
    optional_peers = [name for name, meta in manifest.get("peerDependenciesMeta", {}).items() if meta.get("optional")]
    peers = [name for name in manifest.get("peerDependencies", {}) if name not in optional_peers]
    for name in [*manifest.get("dependencies", {}), *peers, *optional]:
        places = (folder / "node_modules" / name for folder in (package, *package.parents))
        dependency = next((place for place in places if place.is_dir()), None)
        if dependency is None and name not in optional:
            raise SystemExit(f"error: {manifest['name']} needs {name}, which is not installed: run `npm ci`")
        if dependency and dependency not in found:
            found.add(dependency)
            add_dependencies(dependency, found)


def files_in(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if name != "node_modules"]
        yield from (Path(folder, name) for name in names if not NEEDLESS.search(name))


def package_files(root: Path) -> dict[str, str]:
    """Where each file goes. The package keeps its place among its dependencies, which may lie in it or beside it."""
    published = [name for name in manifest_of(root)["files"] if not name.startswith("!") and name != "python"]
    dependencies: set[Path] = set()
    add_dependencies(root, dependencies)
    paths = [*(root / name for name in ("package.json", "LICENSE", *published)), *dependencies]
    files = (file for path in paths for file in files_in(path))
    return {str(file): os.path.normpath(f"{PACKAGE}/{os.path.relpath(file, root)}") for file in files}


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
