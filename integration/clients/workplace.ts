import { expect, onTestFinished } from "vitest";
import { scratchFolder } from "../../test/support/cli.js";
import { type ClientSet, clientEnvironment, shell, startDeadEnd, startServe, writeRecipes } from "./processes.js";

export async function serveForTest(args: string[], env?: NodeJS.ProcessEnv) {
  const server = await startServe(["--drain-seconds", "0", ...args], env);
  onTestFinished(() => server.stop());
  return server;
}

/** A folder with the docs' recipes in it. The test fails if a client run there calls anything but loopback. */
export async function workplace(set: ClientSet, variables: NodeJS.ProcessEnv, server?: string) {
  const folder = scratchFolder();
  const deadEnd = await startDeadEnd();
  onTestFinished(() => {
    deadEnd.close();
    expect(deadEnd.attempts).toEqual([]);
  });
  writeRecipes(folder, server ?? deadEnd.url);
  const env = { ...clientEnvironment(set, folder, deadEnd.url, server), ...variables };
  return { folder, env, run: (script: string, ...args: string[]) => shell(script, folder, env, args) };
}

/** The lines of a recipe, with more flags for its last command. */
export const withFlags = (recipe: string) => `eval "$(<${recipe})" '"$@"'`;
