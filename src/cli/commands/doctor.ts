import type { Command } from "commander";
import { InputError } from "../../core/errors.js";
import { buildImage } from "../../sandbox/container.js";
import { diagnose } from "../../sandbox/diagnosis.js";
import { readSettings } from "../../sandbox/settings.js";
import { formatTable } from "../table.js";

interface Flags {
  readonly json?: boolean;
  readonly buildImage?: boolean;
  readonly baseImage?: string;
  readonly buildFlag?: string[];
}

async function doctor(flags: Flags): Promise<void> {
  const settings = readSettings();
  if (flags.buildImage) buildImage(settings, { base: flags.baseImage, flags: flags.buildFlag ?? [] });
  else if (flags.baseImage || flags.buildFlag) throw new InputError("--base-image and --build-flag need --build-image");
  const diagnosis = await diagnose(settings);
  const { sandbox, findings, fixes } = diagnosis;
  if (flags.json) {
    console.log(JSON.stringify(diagnosis));
  } else {
    const rows = findings.map(({ check, status, detail }) => [check, status, detail]);
    console.log(formatTable(["check", "status", "detail"], rows));
    console.log(`\nproration-bench can run here. tax1040 ${sandbox ? `runs in ${sandbox}` : "needs a sandbox"}.`);
    for (const fix of fixes) console.log(`- ${fix}`);
  }
  if (!sandbox) process.exitCode = 1;
}

export function define(command: Command): void {
  command
    .option("--json", "print {sandbox, findings, fixes}")
    .option("--build-image", "first build the sandbox's image with Docker or Podman")
    .option("--base-image <name>", "the Debian or Ubuntu image to build it on (default: debian:trixie-slim)")
    .option("--build-flag <flag>", "pass a flag to the build; may be repeated", (flag, earlier: string[] = []) => [
      ...earlier,
      flag,
    ])
    .action(doctor);
}
