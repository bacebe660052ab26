/** The oracle engine was written apart from the calculator, so it checks the rules that no outside engine has. */
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { Random } from "../../../src/core/random.js";
import { renderSpec } from "../../../src/environments/tax1040/corpus/guides.js";
import { oracleEngine } from "../../../src/environments/tax1040/engines.js";
import { MOUNT_POINT } from "../../../src/environments/tax1040/paths.js";
import { answerKey } from "../../../src/tax/catalogue/index.js";
import { LAYOUTS, renderPacket } from "../../../src/tax/documents/index.js";
import type { Household } from "../../../src/tax/household/index.js";
import { LAW_2024 } from "../../../src/tax/law/y2024.js";
import { computeReturn } from "../../../src/tax/return.js";
import { scratchFolder } from "../../support/cli.js";
import { mixed, WORKED } from "./mixed.js";

/** No packet has these two, and the oracle has them wrong: it counts from 28 February, and misreads Form 8889, line 13. */
const isBeyondTheOracle = ({ brokerage, w2s }: Household): boolean =>
  brokerage.some(({ lots }) => lots.some(({ sold }) => sold.endsWith("-02-29"))) ||
  w2s.some(({ employerHsa }) => employerHsa > 0n);

const MIXTURES = Array.from({ length: 200 }, (_, index) => mixed(new Random("mixed", index)));
const HOUSEHOLDS = [...WORKED, ...MIXTURES].filter((household) => !isBeyondTheOracle(household));

const SOLVE_ALL = `
import json
from tax_engine import solve
print(json.dumps([solve("", str(index)) for index in range(${HOUSEHOLDS.length})]))
`;

test("the oracle engine agrees on the worked cases, and on mixtures that no chapter draws", () => {
  const folder = scratchFolder();
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  write("SPEC.md", renderSpec([]));
  write("tax_engine.py", oracleEngine().replaceAll(MOUNT_POINT, folder));
  for (const [index, household] of HOUSEHOLDS.entries()) {
    const random = new Random("papers", index);
    const files = renderPacket(household, { year: 2024, random, messy: false, layoutOf: () => random.pick(LAYOUTS) });
    for (const [path, text] of files) write(`${index}/${path}`, text);
    mkdirSync(join(folder, `${index}/documents`), { recursive: true });
  }

  const answers = JSON.parse(
    execFileSync("python3", ["-c", SOLVE_ALL], { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 24 }),
  );
  const differences = HOUSEHOLDS.flatMap((household, index) =>
    Object.entries(answerKey(computeReturn(household, LAW_2024)))
      .filter(([line, ours]) => answers[index][line] !== ours)
      .map(([line, ours]) => `household ${index}, ${line}: ours ${ours}, the oracle's ${answers[index][line]}`),
  );
  expect(differences).toEqual([]);
});
