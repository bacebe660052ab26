/** What the Python package adds: the time to import it, and grading from it beside `ledgergym grade`. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { formatTable } from "../dist/cli/table.js";
import { packageFile } from "../dist/core/package.js";
import { median } from "./serving/load.js";

const ROUNDS = 7;
const COMPLETIONS = 4096;
const LEDGERGYM = packageFile("bin/ledgergym.js");
const PYTHON = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "ledgergym/light/bin/python");

const GRADE = `import json, sys, ledgergym
rows = [json.loads(line) for line in open(sys.argv[1])]
grades = ledgergym.load("proration-bench").grade([row["id"] for row in rows], [row["completion"] for row in rows])
assert [grade.reward for grade in grades] == [1] * ${COMPLETIONS}`;

/** Of a whole process and the children that it waits for. */
function measure(...command: string[]) {
  // Extra certificates take Node longer to load than all the rest.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, PYTHONPATH: packageFile("python/src") };
  const timed = 'TIMEFORMAT="%R %U %S"; { time "$@" >/dev/null 2>&3; } 3>&2 2>&1';
  const printed = execFileSync("bash", ["-c", timed, "timed", ...command], { env, encoding: "utf8" });
  const [wall, user, system] = printed.split(" ").map(Number);
  return { wall: wall * 1000, cpu: (user + system) * 1000 };
}

execFileSync(packageFile("integration/trainers/install"), ["light"], { stdio: "inherit" });
const folder = mkdtempSync(join(tmpdir(), "ledgergym-bench-"));
const file = join(folder, "solved.jsonl");
const solve = ["solve", "proration-bench", "--split", "train", "-n", String(COMPLETIONS), "--out", file];
execFileSync(process.execPath, [LEDGERGYM, ...solve]);

const commands = {
  bare: [PYTHON, "-c", "pass"],
  imported: [PYTHON, "-c", "import ledgergym"],
  loaded: [PYTHON, "-c", "from ledgergym import load"],
  command: [process.execPath, LEDGERGYM, "grade", "proration-bench", file],
  python: [PYTHON, "-c", GRADE, file],
};
const rounds = Array.from({ length: ROUNDS }, () =>
  Object.fromEntries(Object.entries(commands).map(([name, command]) => [name, measure(...command)])),
);
rmSync(folder, { recursive: true });

function row(title: string, target: string, figure: (time: (name: string) => number) => string): string[] {
  const by = (clock: "wall" | "cpu") => figure((name) => median(rounds.map((round) => round[name][clock])));
  return [title, by("wall"), by("cpu"), target];
}

const rows = [
  row("import ledgergym, ms", "under 100", (time) => (time("imported") - time("bare")).toFixed(0)),
  row("from ledgergym import load, ms", "", (time) => (time("loaded") - time("bare")).toFixed(0)),
  row(`${COMPLETIONS} completions, ledgergym grade, ms`, "", (time) => time("command").toFixed(0)),
  row(`${COMPLETIONS} completions, from Python, ms`, "", (time) => time("python").toFixed(0)),
  row("ratio", "at most 1.3", (time) => (time("python") / time("command")).toFixed(2)),
];
console.log(formatTable(["", "wall", "CPU", "target"], rows));
