/** Puts households before the Python oracle the way a task does: as printed packets, beside SPEC.md and any Act. */
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { HostError, messageOf } from "../../../core/errors.js";
import { Random } from "../../../core/random.js";
import type { Oracle } from "../../../tax/certify/audit.js";
import { LAYOUTS, renderPacket } from "../../../tax/documents/index.js";
import { guidesOf } from "../corpus/guides.js";
import type { Recipe } from "../corpus/recipe.js";
import { oracleEngine } from "../engines.js";
import { ENTRY_MODULE, MOUNT_POINT } from "../paths.js";
import { hasVariant } from "../task-id.js";

const MOST_OUTPUT_BYTES = 2 ** 28;

const solveAll = (count: number) => `
import json
from ${ENTRY_MODULE} import solve
print(json.dumps([solve("", str(index)) for index in range(${count})]))
`;

export function pythonOracle(recipe: Recipe, python: string): Oracle {
  const { year, variants } = recipe;
  const forms = { year, wide: hasVariant(variants, "wide"), messy: hasVariant(variants, "messy") };
  return async (households) => {
    const folder = mkdtempSync(join(tmpdir(), "ledgergym-oracle-"));
    const write = (path: string, text: string) => {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    };
    try {
      for (const [name, text] of guidesOf(recipe)) write(name, text);
      write(`${ENTRY_MODULE}.py`, oracleEngine().replaceAll(MOUNT_POINT, folder));
      for (const [index, household] of households.entries()) {
        const random = new Random("papers", index);
        const files = renderPacket(household, { ...forms, random, layoutOf: () => random.pick(LAYOUTS) });
        mkdirSync(join(folder, `${index}/documents`), { recursive: true });
        for (const [path, text] of files) write(`${index}/${path}`, text);
      }
      const options = { cwd: folder, maxBuffer: MOST_OUTPUT_BYTES };
      const { stdout } = await promisify(execFile)(python, ["-c", solveAll(households.length)], options);
      return JSON.parse(stdout);
    } catch (error) {
      throw new HostError(`the Python oracle gave no answer: ${messageOf(error)}`);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  };
}
