import { readFileSync } from "node:fs";
import { VERSION } from "../../../billing/rulebook/rulebook.js";
import { sha256 } from "../../../core/hash.js";
import { packageFile } from "../../../core/package.js";
import type { Gate } from "../../../kit/index.js";
import { everyCase } from "../../../kit/index.js";
import { keyOf } from "../grading/key.js";
import { promptOf } from "../prompt/prompt.js";
import { userMessage } from "../prompt/user.js";
import type { KeyedTask } from "../tasks/generate.js";

export const FROZEN_TASKS = packageFile("assets/proration/test.jsonl");
export const FROZEN_MANIFEST = packageFile("assets/proration/manifest.json");

export interface Manifest {
  readonly format: 1;
  readonly version: string;
  readonly test_file_sha256: string;
  /** Over the prompts and keys of the test split under the policies variant. */
  readonly policies_test_sha256: string;
  /** By id: the SHA-256 of the whole prompt, then that of the key. */
  readonly tasks: Readonly<Record<string, string>>;
}

const hashesOf = (task: KeyedTask): string =>
  [promptOf(task), keyOf(task)].map((part) => sha256(JSON.stringify(part))).join(" ");

/** The file leaves out the system prompts, which are the same for many tasks; the hashes cover them. */
export function freeze(
  test: readonly KeyedTask[],
  policiesTest: readonly KeyedTask[],
): { file: string; manifest: Manifest } {
  const row = ({ id, family, level, rendering }: KeyedTask, user: string) => ({ id, family, level, rendering, user });
  const file = test.map((task) => `${JSON.stringify(row(task, userMessage(task)))}\n`).join("");
  const manifest: Manifest = {
    format: 1,
    version: VERSION,
    test_file_sha256: sha256(file),
    policies_test_sha256: sha256(policiesTest.map(hashesOf).join("\n")),
    tasks: Object.fromEntries(test.map((task) => [task.id, hashesOf(task)])),
  };
  return { file, manifest };
}

export function frozenGate(test: readonly KeyedTask[], policiesTest: readonly KeyedTask[]): Gate {
  const shipped: Manifest = JSON.parse(readFileSync(FROZEN_MANIFEST, "utf8"));
  const { manifest: built } = freeze(test, policiesTest);
  const comparisons = [
    ["the shipped test file", sha256(readFileSync(FROZEN_TASKS)), shipped.test_file_sha256],
    ["the rebuilt test file", built.test_file_sha256, shipped.test_file_sha256],
    ["the policies test split", built.policies_test_sha256, shipped.policies_test_sha256],
    ...Object.entries(shipped.tasks).map(([id, hashes]) => [id, built.tasks[id], hashes]),
  ];
  return everyCase(
    "frozen test splits",
    "hashes match",
    comparisons,
    ([what, found, wanted]) => found !== wanted && `${what} differs`,
  );
}
