import { existsSync, statSync } from "node:fs";
import { copyFile, link, readdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { Environment, Selection } from "../../core/environment.js";
import { InputError } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import { makeFolder, writeFailure } from "../../runs/disk.js";
import { writeArchive } from "./archive.js";
import { ARCHIVE } from "./images.js";
import { type TaskFiles, taskFiles } from "./task-files.js";

export interface HarborOptions {
  readonly selection?: Selection;
  /** A Debian 13 image to build on, in place of Docker Hub's. */
  readonly baseImage?: string;
}

const SECRET_VARIABLE = /^\w+_HIDDEN_SEED$/;

/** Harbor makes the names of images and containers from it. */
const folderName = ({ name }: Environment, id: string): string =>
  /^\w[\w.-]{0,79}$/.test(id) ? id : `${name}.${sha256(id).slice(0, 16)}`;

async function writeTask(folder: string, files: TaskFiles, archive: string): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    makeFolder(dirname(file));
    // Linked, so that a thousand tasks take the room of one archive. Not every file system can.
    if (content === null) await link(archive, file).catch(() => copyFile(archive, file));
    else await writeFile(file, content, { mode: Buffer.from(content).indexOf("#!") === 0 ? 0o755 : 0o644 });
  }
}

/** Writes one Harbor task folder for each selected task into `out`, which appears only once it is whole. */
export async function exportHarborTasks(environment: Environment, out: string, options: HarborOptions = {}) {
  const { selection, baseImage } = options;
  if (baseImage !== undefined && !/^\w[\w./:@-]*$/.test(baseImage)) {
    throw new InputError(`"${baseImage}" is not the name of an image`);
  }
  const tasks = environment.select(selection);
  if (existsSync(out) && (!statSync(out).isDirectory() || (await readdir(out)).length > 0)) {
    throw new InputError(`${out} is in use: name a new or empty folder`);
  }
  const isHidden = tasks.selection.split === "hidden";
  const secrets = isHidden ? Object.keys(process.env).filter((name) => SECRET_VARIABLE.test(name)) : [];
  const draft = `${resolve(out)}.${process.pid}.partial`;
  try {
    makeFolder(draft);
    const archive = join(draft, ARCHIVE);
    const setting = { environment, env: await writeArchive(environment, archive), baseImage, secrets };
    for (let index = 0; index < tasks.size; index++) {
      const id = tasks.idAt(index);
      await writeTask(join(draft, folderName(environment, id)), await taskFiles(setting, id), archive);
    }
    await rm(archive);
    await rename(draft, resolve(out));
  } catch (error) {
    throw writeFailure(out, error);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
