/** Sets up Python 3.12 and the two outside calculators in the user's cache folder, once. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { HostError, required } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import { packageFile } from "../../core/package.js";

const PYTHON_VERSION = "3.12";
const CONDA_TOOLS = ["micromamba", "mamba", "conda"];
const STDERR = 2;

export const outsideFile = (name: string): string => packageFile("assets/tax1040/outside", name);
const requirements = (): string => readFileSync(outsideFile("requirements.txt"), "utf8");

export const pinnedVersion = (name: string): string =>
  required(new RegExp(`^${name}==(\\S+)`, "m").exec(requirements())?.[1], `pinned version of ${name}`);

export interface Installation {
  readonly folder: string;
  readonly python: string;
}

export interface InstallOptions {
  /** A Python 3.12 to build on, where the one to use is not on the PATH. */
  readonly python?: string | undefined;
  say(message: string): void;
}

const succeeds = (command: string, ...args: string[]): boolean =>
  spawnSync(command, args, { stdio: "ignore" }).status === 0;

const isRightPython = (command: string): boolean =>
  succeeds(command, "-c", `import sys; sys.exit(not sys.version.startswith("${PYTHON_VERSION}."))`);

function run(purpose: string, command: string, ...args: string[]): void {
  const { status } = spawnSync(command, args, { stdio: ["ignore", STDERR, STDERR] });
  if (status !== 0) throw new HostError(`could not ${purpose}: ${command} failed, and its messages are above`);
}

function basePython(cache: string, { python, say }: InstallOptions): string {
  if (python !== undefined) {
    if (!isRightPython(python)) throw new HostError(`${python} is not Python ${PYTHON_VERSION}`);
    return python;
  }
  const prefix = join(cache, `python-${PYTHON_VERSION}`);
  const own = join(prefix, "bin", "python");
  const found = [`python${PYTHON_VERSION}`, "python3", own].find(isRightPython);
  if (found) return found;
  const conda = CONDA_TOOLS.find((tool) => succeeds(tool, "--version"));
  if (!conda) {
    throw new HostError(
      `the outside tax calculators need Python ${PYTHON_VERSION}: put python${PYTHON_VERSION} on the PATH, name it with ` +
        "--python, or install micromamba, with which this command fetches it from conda-forge",
    );
  }
  say(`Installing Python ${PYTHON_VERSION} from conda-forge into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  const packages = ["--override-channels", "--channel", "conda-forge", `python=${PYTHON_VERSION}`];
  run(`install Python ${PYTHON_VERSION}`, conda, "create", "--yes", "--quiet", "--prefix", prefix, ...packages);
  return own;
}

export function installCalculators(options: InstallOptions): Installation {
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "ledgergym");
  const folder = join(cache, `tax-engines-${sha256(requirements()).slice(0, 12)}`);
  const pythonIn = (environment: string) => join(environment, "bin", "python");
  if (isRightPython(pythonIn(folder))) return { folder, python: pythonIn(folder) };

  const base = basePython(cache, options);
  options.say(`Installing Tax-Calculator and PolicyEngine-US into ${folder} (once; about 1 GB)`);
  mkdirSync(cache, { recursive: true });
  rmSync(folder, { recursive: true, force: true });
  // Built aside and then renamed, so that a folder with the final name is always complete.
  const unfinished = mkdtempSync(`${folder}.partial-`);
  try {
    run("make a virtual environment", base, "-m", "venv", unfinished);
    const install = ["install", "--quiet", "--disable-pip-version-check", "--no-compile", "--no-deps"];
    run(
      "install the tax calculators",
      pythonIn(unfinished),
      "-m",
      "pip",
      ...install,
      "-r",
      outsideFile("requirements.txt"),
    );
    if (!existsSync(folder)) renameSync(unfinished, folder);
  } finally {
    rmSync(unfinished, { recursive: true, force: true });
  }
  return { folder, python: pythonIn(folder) };
}
