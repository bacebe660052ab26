import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import urllib.request
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Machine:
    folder: Path
    wheel: Path

    @property
    def options(self):
        path = f"{self.folder}/venv/bin:{self.folder}/bin"
        variables = {"PATH": path, "HOME": str(self.folder), "LEDGERGYM_SANDBOX": "bubblewrap"}
        return {"cwd": self.folder, "env": variables, "text": True, "stdout": subprocess.PIPE}

    def run(self, *command):
        return subprocess.run(command, check=True, **self.options).stdout


@pytest.fixture(scope="module")
def machine():
    folder = Path(tempfile.mkdtemp(prefix="ledgergym-wheel-"))
    # Root's sandboxes start as another user, who must reach `bin`.
    folder.chmod(0o755)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([ROOT / "integration/wheel/path-without-node", folder / "bin"], check=True)
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    url = f"git+{ROOT.as_uri()}@{commit}#subdirectory=python"
    subprocess.run([folder / "venv/bin/pip", "wheel", "--quiet", "--wheel-dir", folder / "wheels", url], check=True)
    machine = Machine(folder, next(folder.glob("wheels/ledgergym-*.whl")))
    machine.run("pip", "install", "--quiet", "--no-index", "--find-links", "wheels", "ledgergym")
    assert shutil.which("node", path=machine.options["env"]["PATH"]) is None
    yield machine
    shutil.rmtree(folder)


def test_it_is_a_small_platform_wheel_with_nodes_licence(machine):
    assert "-py3-none-manylinux_2_" in machine.wheel.name
    packages = len(list(machine.folder.glob("wheels/*.whl")))
    [site] = machine.folder.glob("venv/lib/*/site-packages")
    tools = ("pip", "setuptools", "pkg_resources")
    ours = [path for path in site.iterdir() if not path.name.startswith(tools)]
    megabytes = int(machine.run("du", "--total", "-sB1", *ours).split()[-2]) / 1e6
    print(
        f"{packages} packages, {megabytes:.0f} MB on disk, from a wheel of {machine.wheel.stat().st_size / 1e6:.0f} MB"
    )
    assert packages <= 12
    assert megabytes < 200
    assert (site / "ledgergym/_bundle/node.LICENSE").read_text().startswith("Node.js is licensed")


def test_the_demo_plays_and_the_viewer_shows_its_runs(machine):
    assert "100.0%" in machine.run("ledgergym", "demo")
    with subprocess.Popen(["ledgergym", "view", "--port", "0"], **machine.options) as viewer:
        try:
            url = viewer.stdout.readline().strip()
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<script" in direct.open(url).read()
            assert b"policy:oracle" in direct.open(f"{url}api/runs").read()
        finally:
            viewer.terminate()


EPISODE = r"""
import json, ledgergym
tax = ledgergym.load("tax1040")
with tax.episode(tax.tasks()[0].id) as episode:
    search = "find / -path /proc -prune -o \\( -name keys.json -o -name SPEC.md \\) -print 2>/dev/null; node -p 6*7"
    found = episode.call("bash", {"command": search}).output.split()
    engine = "export const solve = () => ({'1040.12': 14600})"
    episode.call("write", {"file_path": "tax_engine.mjs", "content": engine})
    episode.call("run_engine")
    print(json.dumps([found, episode.finish().reward > 0]))
"""


def test_a_sandbox_gets_the_wheels_node_and_none_of_its_keys(machine):
    assert json.loads(machine.run("python", "-c", EPISODE)) == [["/srv/tax/SPEC.md", "42"], True]


def test_an_outside_module_finds_the_kit_on_threads_too(machine):
    shutil.copy(ROOT / "examples/vat.mjs", machine.folder)
    machine.run(
        "ledgergym", "tasks", "./vat.mjs", "--split", "train", "-n", "2100", "--jobs", "2", "--out", "a.parquet"
    )
    assert (machine.folder / "a.parquet").read_bytes().endswith(b"PAR1")
    assert (
        machine.run("python", "-c", "import ledgergym; print(len(ledgergym.load('vat.mjs').tasks('train', 3)))")
        == "3\n"
    )


def test_the_manuals_tour_runs(machine):
    tour = (ROOT / "docs/python.md").read_text().split("```python\n")[1].split("```")[0]
    with_datasets = f"import sys; sys.path.append({sysconfig.get_path('purelib')!r})\n{tour}"
    assert machine.run("python", "-c", with_datasets) == "0.0 0.0 True\nhello\n0.0\n"


def test_the_commands_exit_code_is_its_own(machine):
    assert subprocess.run(["ledgergym", "no-such-command"], **machine.options).returncode == 2


@pytest.mark.parametrize(("node", "problem"), [(os.environ["SHARED_NODE"], "needs other libraries"), ("", "no Node")])
def test_a_build_needs_a_node_that_stands_alone(machine, node, problem):
    command = [machine.folder / "venv/bin/pip", "wheel", "--no-deps", ROOT / "python"]
    variables = {**os.environ, "PATH": f"{node}:{machine.folder}/bin"}
    built = subprocess.run(command, cwd=machine.folder, env=variables, capture_output=True, text=True)
    assert built.returncode != 0
    assert problem in built.stderr
