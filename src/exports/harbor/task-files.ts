/** What one task's folder holds. Only `solution/` has an answer, and only the images that grade have ledgergym. */
import { readFileSync } from "node:fs";
import { attachmentOf, type Part } from "../../core/content.js";
import type { Environment, Move, Task, ToolSpec } from "../../core/environment.js";
import { packageFile } from "../../core/package.js";
import {
  ANSWER_FILE,
  ARCHIVE,
  agentImage,
  composeFile,
  EPISODE_LOG,
  SIDECAR,
  SOCKET,
  sidecarImage,
  verifierImage,
} from "./images.js";

/** By path. Null stands for the archive of ledgergym. */
export type TaskFiles = Record<string, string | Uint8Array | null>;

export interface Setting {
  readonly environment: Environment;
  /** Names the environment inside an image. */
  readonly env: string;
  readonly baseImage?: string;
  /** Variables that grading needs. The folder names them, and never holds their values. */
  readonly secrets: readonly string[];
}

const HOUR = 3600;
const ATTACHMENTS = "/task";

const asset = (name: string): Buffer => readFileSync(packageFile("assets/harbor", name));
const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;
const script = (lines: readonly string[]): string => ["#!/bin/sh", "set -e", ...lines, ""].join("\n");

/** Strings, numbers and lists are spelled in TOML as in JSON. */
function table(heading: string, fields: object): string {
  const lines = Object.entries(fields).map(([key, value]) => `${JSON.stringify(key)} = ${JSON.stringify(value)}`);
  return [heading, ...lines, ""].join("\n").replace(/^"(\w+)" =/gm, "$1 =");
}

function configuration({ environment }: Setting, task: Task, agentSeconds: number, tables: string[]): string {
  const metadata = { ...task.labels, id: task.id, env: environment.name, env_version: environment.version };
  return [
    table("[metadata]", metadata),
    table("[agent]", { timeout_sec: agentSeconds }),
    table("[verifier]", { environment_mode: "separate" }),
    ...tables,
  ].join("\n");
}

/** An instruction is text, so each picture or file is put into the agent's image, and named where it stood. */
function readPrompt({ prompt }: Task): { text: string; attachments: TaskFiles } {
  const attachments: TaskFiles = {};
  function partText(part: Part, index: number): string {
    if (part.type === "text") return part.text;
    const { filename, mediaType, base64 } = attachmentOf(part);
    const name = `${index}-${(filename ?? mediaType.replace("/", ".")).replace(/[^\w.-]/g, "_")}`;
    attachments[`environment/task/${name}`] = Buffer.from(base64, "base64");
    return `[See the file ${ATTACHMENTS}/${name}]`;
  }
  const parts = prompt.flatMap(({ content }): readonly Part[] =>
    typeof content === "string" ? [{ type: "text", text: content }] : content,
  );
  return { text: parts.map(partText).join("\n\n"), attachments };
}

const copying = (attachments: TaskFiles): string[] =>
  Object.keys(attachments).length > 0 ? [`COPY task ${ATTACHMENTS}`] : [];

function verifierFiles({ env, baseImage }: Setting, id: string, grades: boolean): TaskFiles {
  return {
    "tests/Dockerfile": verifierImage(baseImage, { grades }),
    "tests/test.sh": script(["exec python3 /tests/verify.py"]),
    "tests/verify.py": asset("verify.py"),
    "tests/task.json": JSON.stringify({ env, id, ...(grades ? { answer: ANSWER_FILE } : { log: EPISODE_LOG }) }),
    ...(grades && { [`tests/${ARCHIVE}`]: null }),
  };
}

/** The agent leaves its reply in a file, which the verifier grades. */
async function singleTurnFiles(setting: Setting, task: Task): Promise<TaskFiles> {
  const { text, attachments } = readPrompt(task);
  const secrets = Object.fromEntries(setting.secrets.map((name) => [name, `\${${name}}`]));
  const tables = [table("[verifier.env]", secrets), table("[[artifacts]]", { source: ANSWER_FILE })];
  return {
    "task.toml": configuration(setting, task, HOUR, tables),
    "instruction.md": `${text}\n\nWrite your reply, in the form asked for above, to ${ANSWER_FILE}. Only that file is graded.\n`,
    "environment/Dockerfile": agentImage(setting.baseImage, copying(attachments)),
    ...attachments,
    ...verifierFiles(setting, task.id, true),
    "solution/answer.txt": await setting.environment.solve(task.id),
    "solution/solve.sh": script([`cp /solution/answer.txt ${ANSWER_FILE}`]),
  };
}

function toolGuide(tools: readonly ToolSpec[]): string {
  return `## Your tools
The files and the workspace above are not on your own machine: only the tools below reach them. They are on the MCP server "${SIDECAR}". In a shell, run \`ledgergym-tool NAME 'JSON'\`, or give the JSON on standard input.

${tools.map((tool) => JSON.stringify(tool)).join("\n")}`;
}

function solutionFiles(moves: readonly Move[]): TaskFiles {
  const calls = moves.filter((move) => "tool" in move);
  const inputs = calls.map(({ input }, turn) => [`solution/${turn}.json`, JSON.stringify(input)]);
  const lines = calls.map(({ tool }, turn) => `ledgergym-tool ${quoted(tool)} < /solution/${turn}.json`);
  return { ...Object.fromEntries(inputs), "solution/solve.sh": script(lines) };
}

/** The episode runs in a sidecar, with its usual tools and feedback. The verifier reads the sidecar's log. */
async function episodeFiles(setting: Setting, { id }: Task): Promise<TaskFiles> {
  const { environment, env, baseImage, secrets } = setting;
  const episode = await environment.start(id);
  await episode.close();
  const { text, attachments } = readPrompt(episode.task);
  const tables = [
    table("[[verifier.collect]]", { service: SIDECAR, command: "ledgergym-episode finish", timeout_sec: HOUR }),
    table("[[artifacts]]", { service: SIDECAR, source: EPISODE_LOG }),
    table("[environment.healthcheck]", { command: `test -S ${SOCKET}`, interval_sec: 2, retries: 150 }),
    table("[[environment.mcp_servers]]", {
      name: SIDECAR,
      transport: "stdio",
      command: "ledgergym-tool",
      args: ["--mcp"],
    }),
    // Without this, the verifier would inherit the check for a socket that it does not have.
    table("[verifier.environment]", {}),
  ];
  return {
    "task.toml": configuration(setting, episode.task, 4 * HOUR, tables),
    "instruction.md": `${text}\n\n${toolGuide(episode.tools)}\n`,
    "environment/Dockerfile": agentImage(baseImage, ["COPY ledgergym-tool /usr/local/bin/", ...copying(attachments)]),
    "environment/ledgergym-tool": asset("tool.py"),
    "environment/docker-compose.yaml": composeFile(env, id, secrets),
    [`environment/${SIDECAR}/Dockerfile`]: sidecarImage(baseImage),
    [`environment/${SIDECAR}/ledgergym-episode`]: asset("episode.sh"),
    [`environment/${SIDECAR}/${ARCHIVE}`]: null,
    ...attachments,
    ...verifierFiles(setting, id, false),
    ...solutionFiles(await environment.policy("oracle")(id)),
  };
}

export async function taskFiles(setting: Setting, id: string): Promise<TaskFiles> {
  const task = await setting.environment.task(id);
  return setting.environment.agentic ? episodeFiles(setting, task) : singleTurnFiles(setting, task);
}
