import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import type { Environment, EpisodeOptions } from "../../../src/core/environment.js";
import { type Changes, TOY_ID, toyWith } from "./toy.js";

const unchanged = toyWith();
const environmentOf = (changes: Changes) => (Object.keys(changes).length > 0 ? toyWith(changes) : unchanged);

export const gradeToy = (completion: string, changes: Changes = {}) => environmentOf(changes).grade(TOY_ID, completion);

export const play = (changes: Changes = {}, options: EpisodeOptions = {}) =>
  playTask(environmentOf(changes), TOY_ID, options);

/** An episode that is closed when the test ends. */
export async function playTask(environment: Environment, id: string, options: EpisodeOptions = {}) {
  const episode = await environment.start(id, options);
  onTestFinished(() => episode.close());
  const bash = (command: string, timeout?: number) => episode.call("bash", { command, timeout });
  const write = (file_path: string, content: string) => episode.call("write", { file_path, content });
  const run = (input = {}) => episode.call("run_engine", input);
  return {
    episode,
    bash,
    write,
    run,
    sh: async (command: string) => (await bash(command)).output.trim(),
    async submit(source: string, input = {}, file = "adder.py") {
      await write(file, source);
      return run(input);
    },
  };
}

/** A number of seconds that no other `sleep` on the host has, by which to find a sandbox's process from outside. */
export const uniqueSleep = () => `sleep 300.${String(Math.random()).slice(2, 12)}`;

function readProc(pid: number, file: string) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

export const processesRunning = (command: string) =>
  readdirSync("/proc")
    .map(Number)
    .filter((pid) => pid > 0 && readProc(pid, "cmdline").replaceAll("\0", " ").trim() === command);

/** The host's id for process 1 of the sandbox in which `pid` runs. */
export function supervisorOf(pid: number): number {
  const status = readProc(pid, "status");
  if (/^NSpid:\s+\d+.*\s1$/m.test(status)) return pid;
  const parent = Number(/^PPid:\s+(\d+)/m.exec(status)?.[1]);
  if (!(parent > 1)) throw new Error("not in a sandbox");
  return supervisorOf(parent);
}

/** Waits for the one process that runs this command, besides `others`. */
export async function started(command: string, others: number[] = []) {
  const fresh = () => processesRunning(command).filter((pid) => !others.includes(pid));
  await expect.poll(fresh, SOON).toHaveLength(1);
  return fresh()[0];
}

export const tarListing = (archive: Uint8Array | undefined) =>
  execFileSync("tar", ["-tzf", "-"], { input: archive, encoding: "utf8" }).trim().split("\n");

export const SOON = { timeout: 60_000, interval: 50 };
