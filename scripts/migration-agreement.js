/**
 * Compares billing-migration's two implementations on every graded invoice of many tasks, without a sandbox.
 * Each argument is SPLIT:LEVEL:COUNT, such as `train:2:500`. With --freeze, it also records the test tasks' digests.
 */
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { packageFile } from "../dist/core/package.js";
import { identity } from "../dist/environments/billing-migration/declarations.js";
import { DIGESTS_FILE, digestOf, frozenDigests } from "../dist/environments/billing-migration/frozen.js";
import { materialOf } from "../dist/environments/billing-migration/material.js";
import { oracleEngine } from "../dist/environments/billing-migration/oracle.js";
import { StandardIds } from "../dist/kit/task-ids.js";

const BILLER = `import json, sys, types
for line in sys.stdin:
    source, catalogue, accounts = json.loads(line)
    engine = sys.modules["engine"] = types.ModuleType("engine")
    exec(source, engine.__dict__)
    catalogue = json.loads(catalogue)
    print(json.dumps([engine.bill(catalogue, json.loads(each), engine.BEHAVIOURS) for each in accounts]), flush=True)`;

const python = spawn("python3", ["-c", BILLER], { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
const ids = new StandardIds(identity);
const digests = {};
const kinds = new Set();

async function compare(id) {
  const { files, heldOut, sealed, secret } = materialOf(ids.parse(id));
  if (id.includes(".test.")) digests[id] = digestOf({ files: new Map(Object.entries(files)), heldOut, sealed });
  for (const { record } of secret) kinds.add(record.effect);
  const cases = [...heldOut, ...sealed];
  const engine = oracleEngine(secret.map(({ record }) => record));
  const accounts = cases.map((each) => each.files["account.json"]);
  python.stdin.write(`${JSON.stringify([engine, files["catalogue.json"], accounts])}\n`);
  const totals = JSON.parse((await replies.next()).value);
  const pairs = cases.flatMap(({ key }, index) =>
    Object.entries(key).map(([invoice, amount]) => [amount, totals[index][invoice - 1]]),
  );
  const differing = pairs.filter(([ours, theirs]) => ours !== theirs).length;
  if (differing > 0) {
    console.log(`${id}: ${differing} invoices differ`);
    process.exitCode = 1;
  }
  return { invoices: pairs.length, agrees: differing === 0 };
}

for (const argument of process.argv.slice(2).filter((each) => each !== "--freeze")) {
  const [split, level, count] = argument.split(":");
  const tasks = ids.select({ split, levels: [Number(level)], num_tasks: Number(count) });
  const results = [];
  for (let index = 0; index < tasks.size; index++) results.push(await compare(tasks.idAt(index)));
  const invoices = results.reduce((sum, result) => sum + result.invoices, 0);
  const agreeing = results.filter(({ agrees }) => agrees).length;
  console.log(
    `${split} level ${level}: ${agreeing} of ${tasks.size} tasks agree, ${invoices} invoices, ${kinds.size} kinds so far`,
  );
}
python.stdin.end();
if (process.argv.includes("--freeze")) {
  const all = JSON.stringify({ ...frozenDigests(), ...digests }, null, 1);
  writeFileSync(packageFile("assets", identity.name, DIGESTS_FILE), `${all}\n`);
}
