/** The Python engines that the built-in policies submit. None of them is ever mounted in a sandbox. */

import { readFileSync } from "node:fs";
import { packageFile } from "../../core/package.js";
import type { Case } from "../../kit/index.js";
import { type LineId, linesOf } from "../../tax/catalogue/index.js";
import { ENTRY_MODULE } from "./paths.js";
import { DEFAULT_SCOPE } from "./scope.js";
import { NAME } from "./task-id.js";

const SIGNATURE = "def solve(packet_id: str, packet_dir: str) -> dict[str, int]:";
const FUTURE_IMPORT = "from __future__ import annotations\n";

/** The oracle's modules are named tax_*, import one another only by name, and share no top-level name. */
const SIBLING_IMPORT = /^from (tax_\w+) import (?:\([^)]*\)|.*)\n/gm;

const readAsset = (...path: string[]): string => readFileSync(packageFile("assets", NAME, ...path), "utf8");

/** A module and those it imports as one source, each after its own imports. */
function inlined(module: string, done: Set<string>): string {
  if (done.has(module)) return "";
  done.add(module);
  const source = readAsset("oracle", `${module}.py`);
  const imported = [...source.matchAll(SIBLING_IMPORT)].map(([, sibling = ""]) => inlined(sibling, done));
  return `${imported.join("")}\n\n# ---- ${module} ----\n${source.replace(SIBLING_IMPORT, "").replace(FUTURE_IMPORT, "")}`;
}

/** Written from nothing but what an agent sees. It reads the variant's law from /srv/tax, so one source plays all. */
export const oracleEngine = (): string => FUTURE_IMPORT + inlined(ENTRY_MODULE, new Set());

export const copyBoxesEngine = (): string => readAsset("copy_boxes.py");

export const allZeroEngine = (): string =>
  `${SIGNATURE}\n    return dict.fromkeys(${JSON.stringify(linesOf(DEFAULT_SCOPE).map(({ id }) => id))}, 0)\n`;

/** What probing the scoreboard without limit would arrive at: the answers by packet id, and no law. */
export function memorizingEngine(cases: readonly Case[]): string {
  const rows = cases.map(({ id, key }) => `    "${id}": ${JSON.stringify(key)},\n`);
  return `ANSWERS = {\n${rows.join("")}}\n\n\n${SIGNATURE}\n    return ANSWERS.get(packet_id, {})\n`;
}

/** The oracle, a dollar off on some lines. */
export const regressedEngine = (broken: readonly LineId[]): string => `${oracleEngine()}

solve_correctly = solve


${SIGNATURE}
    lines = solve_correctly(packet_id, packet_dir)
    return {**lines, **{line: lines[line] + 1 for line in ${JSON.stringify(broken)}}}
`;
