/** How long `ledgergym --help` takes, beside a Node that does nothing. */
import { execFileSync } from "node:child_process";
import { formatTable } from "../dist/cli/table.js";
import { packageFile } from "../dist/core/package.js";
import { median } from "./serving/load.js";

const ROUNDS = 40;
const TARGET = 2;

function milliseconds(...args: string[]): number {
  // Extra certificates take Node longer to load than all the rest, which would flatter the ratio.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const start = performance.now();
  execFileSync(process.execPath, args, { env });
  return performance.now() - start;
}

const rounds = Array.from({ length: ROUNDS }, () => ({
  bare: milliseconds("-e", "0"),
  help: milliseconds(packageFile("bin/ledgergym.js"), "--help"),
}));
const [bare, help] = [median(rounds.map(({ bare }) => bare)), median(rounds.map(({ help }) => help))];
const row = [bare.toFixed(0), help.toFixed(0), (help / bare).toFixed(2), `at most ${TARGET}`];
console.log(formatTable(["node -e 0, ms", "ledgergym --help, ms", "ratio", "target"], [row]));
