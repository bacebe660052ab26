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
import { LAW_2024 } from "../../../src/tax/law/y2024.js";
import { computeReturn } from "../../../src/tax/return.js";
import { scratchFolder } from "../../support/cli.js";
import { PLAIN_2024, read, single } from "./build.js";
import { mixed, WORKED } from "./mixed.js";

const MIXTURES = Array.from({ length: 200 }, (_, index) => mixed(new Random("mixed", index)));

/** Employers' HSA contributions: either spouse's, with and without an account, under and over what the limit leaves. */
const WITH_HSAS = Array.from({ length: 60 }, (_, index) => {
  const random = new Random("hsas", index);
  const owners = ["taxpayer", "spouse"];
  const account = (owner: string) => ({
    owner,
    coverage: random.pick(["self", "family"]),
    contributions: random.pick([0, 500, 4_000, 9_000]),
  });
  return read({
    status: "joint",
    taxpayer: { age: random.pick([40, 55]) },
    spouse: { age: random.pick([40, 55]) },
    w2s: owners.map((owner) => ({ owner, wages: 50_000, employer_hsa: random.pick([0, 600, 4_000]) })),
    hsas: random.sample(owners, random.int(1, 2)).map(account),
  });
});

/** Sales on each side of a year's holding, around a leap day. */
const LEAP_YEAR_SALES = ["2023-02-27", "2023-02-28", "2023-03-01"].flatMap((acquired) =>
  ["2024-02-28", "2024-02-29", "2024-03-01", "2024-03-02"].map((sold) =>
    read(single({ brokerage: [{ lots: [{ acquired, sold, proceeds: 2_000, basis: 1_000 }] }] })),
  ),
);

const HOUSEHOLDS = [...WORKED, ...MIXTURES, ...WITH_HSAS, ...LEAP_YEAR_SALES];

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
  write("SPEC.md", renderSpec({ year: 2024, variants: [] }));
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
    Object.entries(answerKey(computeReturn(household, LAW_2024), PLAIN_2024))
      .filter(([line, ours]) => answers[index][line] !== ours)
      .map(([line, ours]) => `household ${index}, ${line}: ours ${ours}, the oracle's ${answers[index][line]}`),
  );
  expect(differences).toEqual([]);
});
