import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../src/core/package.js";
import { scratchFolder } from "./support/cli.js";

function commandsIn(page: string): string[] {
  const blocks = readFileSync(packageFile(page), "utf8").matchAll(/```sh\n(.*?)```/gs);
  return [...blocks].flatMap(([, block]) => block.split("\n").filter((line) => line.startsWith("npx ledgergym ")));
}

function run(commands: string[]): string {
  const script = commands.join("\n").replaceAll("npx ledgergym", '"$NODE" "$LEDGERGYM"');
  const env = { ...process.env, NODE: process.execPath, LEDGERGYM: packageFile("bin/ledgergym.js") };
  return execFileSync("sh", ["-e", "-c", script], { cwd: scratchFolder(), env, encoding: "utf8", stdio: "pipe" });
}

test("the tutorial's commands print what it says", () => {
  const printed = run(commandsIn("docs/tutorial.md"));
  expect(printed).toContain("Most often wrong: R2");
  expect(printed).toContain("looks like the cheap policy approve");
  expect(printed).toMatch(/graded\.jsonl\nexact +100\.0%/);
});

test("the README's commands run", () => {
  expect(run(commandsIn("README.md"))).toContain("Most often wrong: R2");
});
