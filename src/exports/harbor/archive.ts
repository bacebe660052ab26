/** ledgergym itself, packed for the images that grade. */
import { execFile } from "node:child_process";
import { copyFile, mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Environment } from "../../core/environment.js";
import { InputError } from "../../core/errors.js";
import { COPIED_ROOT, installedFiles } from "../../core/installed-files.js";
import { sourceOf } from "../../environments/sources.js";

const run = promisify(execFile);

/** Where an image unpacks the archive. */
export const UNPACKED = "/opt/ledgergym";
export const COMMAND = `${COPIED_ROOT}/bin/ledgergym.js`;

/** Only the module's own file is copied, so it must load without its neighbours. */
async function addModule(environment: Environment, folder: string): Promise<string> {
  const source = sourceOf(environment);
  if (!source) return environment.name;
  const name = `environment${extname(source.url).replace(/^\.js$/, ".mjs")}`;
  await copyFile(fileURLToPath(source.url), join(folder, name));
  await run(process.execPath, [COMMAND, "tasks", `./${name}`, "-n", "1"], { cwd: folder, maxBuffer: Infinity }).catch(
    ({ stderr }) => {
      const advice = "bundle it into one ES module that imports only ledgergym/kit";
      throw new InputError(`${source.module} cannot run apart from its folder: ${advice} (${stderr.trim()})`);
    },
  );
  return `${UNPACKED}/${name}`;
}

/** Writes a gzipped tar. Returns what names the environment where that is unpacked. */
export async function writeArchive(environment: Environment, file: string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "ledgergym-archive-"));
  try {
    for (const [source, path] of Object.entries(installedFiles())) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await copyFile(source, join(folder, path));
    }
    const env = await addModule(environment, folder);
    await run("tar", ["-czf", file, "-C", folder, "."]);
    return env;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
