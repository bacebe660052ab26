import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../src/core/package.js";
import { environmentNames, loadEnvironment } from "../../src/environments/registry.js";
import { conformanceGates } from "../../src/kit/conformance.js";
import { runCli } from "../support/cli.js";

test.each(environmentNames)("%s keeps the contract", async (name) => {
  const gates = [];
  for await (const gate of conformanceGates(await loadEnvironment(name))) gates.push(gate);
  expect(gates.length).toBeGreaterThan(4);
  expect(gates.filter(({ passed }) => !passed)).toEqual([]);
});

const examples = readdirSync(packageFile("examples")).filter((name) => name.endsWith(".mjs"));

test.each(examples)("examples/%s passes check", async (name) => {
  const { code, stdout } = await runCli(["check", packageFile("examples", name), "--json"]);
  expect(JSON.parse(stdout).gates.filter(({ passed }) => !passed)).toEqual([]);
  expect(code).toBe(0);
});

test.each(["eval", "tasks", "solve", "serve", "mcp", "calc"])(
  "no environment's flag is one of %s's own",
  async (command) => {
    expect(await runCli([command, "--help"])).toMatchObject({ code: 0, stderr: "" });
  },
);
