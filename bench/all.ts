/** Runs every benchmark in turn, or those named: `npm run bench -- serve eval`. */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { packageFile } from "../dist/core/package.js";

const folder = packageFile("bench");
const known = readdirSync(folder)
  .filter((file) => file.endsWith(".ts") && file !== "all.ts")
  .map((file) => file.slice(0, -".ts".length));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`error: there is no benchmark "${unknown}": choose from ${known.join(", ")}`);
  process.exit(2);
}

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of asked.length > 0 ? asked : known) {
  console.log(`\n== ${name}`);
  const { status } = spawnSync(process.execPath, [...process.execArgv, join(folder, `${name}.ts`)], {
    stdio: "inherit",
  });
  if (status === 0) continue;
  console.error(`error: ${name} failed`);
  process.exitCode = 1;
}
