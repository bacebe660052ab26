import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { findProgram } from "../../src/sandbox/host.js";
import { chooseBackend } from "../../src/sandbox/index.js";
import { play } from "../kit/workbench/play.js";
import { scratchFolder } from "../support/cli.js";

test("a bubblewrap that cannot size a folder still limits disk, and says how", async () => {
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  const withoutHelp = `#!/bin/sh\n[ "$1" = --help ] || exec ${findProgram("bwrap")} "$@"`;
  writeFileSync(join(folder, "bwrap"), withoutHelp, { mode: 0o755 });
  vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
  vi.stubEnv("LEDGERGYM_SANDBOX", "bubblewrap");
  expect((await chooseBackend()).caveats.join()).toContain("disk use is only sampled");

  const { sh } = await play();
  expect(await sh("fallocate -l 130M a; fallocate -l 130M b; sleep 60")).toContain("more than 256 MB");
  expect(await sh("sleep 0.3; rm a b; echo emptied")).toBe("emptied");
});
