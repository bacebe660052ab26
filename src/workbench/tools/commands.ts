/** The tools that run a command in the agent's sandbox. */
import { z } from "zod";
import type { AgentSandbox, CommandResult } from "../agent-sandbox.js";
import { LIMITS, megabytes } from "../limits.js";
import { defineTool, pathParameter, type ToolResult } from "./tool.js";

/** Linux allows one argument 128 KiB. */
const MAX_COMMAND_CHARACTERS = 120_000;
const MAX_PATTERN_CHARACTERS = 2000;
const SEARCH_SECONDS = 30;
const GREP_FOUND_NOTHING = 1;

const GLOB_SCRIPT = `shopt -s globstar nullglob; IFS=; cd -- "$1" || exit; shift
for pattern; do
  for match in $pattern; do
    [[ $match == /* ]] || match=\${PWD%/}/$match
    if [[ -e $match || -L $match ]]; then printf '%s\\n' "$match"; fi
  done
done`;

const { commandSeconds, outputCharacters, sandbox: sandboxLimits } = LIMITS;

const BREACHES = {
  memory: `the sandbox used more than ${megabytes(sandboxLimits.memoryBytes)} of memory`,
  disk: `a folder held more than ${megabytes(sandboxLimits.diskBytes)} or ${sandboxLimits.files} files`,
};

function outputText({ output, size }: CommandResult): string {
  if (size === output.length) return output.toString();
  const middle = output.length / 2;
  const note = `[output truncated: ${size - output.length} of ${size} bytes left out]`;
  return `${output.subarray(0, middle)}\n${note}\n${output.subarray(middle)}`;
}

function ending({ exitCode, stopped }: CommandResult, seconds: number): string {
  if (stopped === "time") return `[timed out after ${seconds} s; every process was ended]`;
  if (stopped) return `[${BREACHES[stopped]}; every process was ended]`;
  return exitCode === 0 ? "" : `[exit code ${exitCode}]`;
}

function present(result: CommandResult, seconds: number, whenEmpty: string): ToolResult {
  const [text, end] = [outputText(result), ending(result, seconds)];
  const separator = text && end && !text.endsWith("\n") ? "\n" : "";
  return { output: text + separator + end || whenEmpty, isError: end !== "" };
}

/** "*.{py,js}" is "*.py" and "*.js". */
function alternatives(pattern: string): string[] {
  const match = /\{([^{}]*,[^{}]*)\}/.exec(pattern);
  if (!match?.[1]) return [pattern];
  const [before, after] = [pattern.slice(0, match.index), pattern.slice(match.index + match[0].length)];
  return match[1].split(",").map((choice) => before + choice + after);
}

const patternParameter = (description: string) => z.string().min(1).max(MAX_PATTERN_CHARACTERS).describe(description);
const folderParameter = pathParameter("Default: /workspace").optional();

export const bash = defineTool({
  name: "bash",
  description:
    "Runs a command in a new bash shell in /workspace, and returns its output and errors together. There is no " +
    `network. Output past ${outputCharacters} bytes is cut from the middle. A background process needs its output ` +
    "redirected, and lasts until a timeout or run_engine.",
  parameters: {
    command: z.string().max(MAX_COMMAND_CHARACTERS),
    description: z.string().optional().describe("What the command is for"),
    timeout: z
      .number()
      .positive()
      .optional()
      .describe(`In seconds. Default ${commandSeconds.default}, at most ${commandSeconds.most}`),
  },
  async run({ command, timeout = commandSeconds.default }, sandbox: AgentSandbox) {
    const seconds = Math.min(timeout, commandSeconds.most);
    return present(await sandbox.run(["bash", "-c", command], seconds), seconds, "(no output)");
  },
});

export const grep = defineTool({
  name: "grep",
  description: "Searches a file, or every text file under a folder, and returns path:line:text for each match.",
  parameters: {
    pattern: patternParameter("A Perl-style regular expression; start it with (?i) to ignore case"),
    path: folderParameter,
    glob: patternParameter('Only files whose name matches, such as "*.py"').optional(),
  },
  async run({ pattern, path = "/workspace", glob = "*" }, sandbox: AgentSandbox) {
    const names = alternatives(glob).map((choice) => `--include=${choice.split("/").at(-1)}`);
    const command = ["grep", "-rnHIP", "--devices=skip", "--exclude-dir=.git", ...names, "-e", pattern, "--", path];
    const result = await sandbox.run(command, SEARCH_SECONDS);
    const exitCode = result.exitCode === GREP_FOUND_NOTHING ? 0 : result.exitCode;
    return present({ ...result, exitCode }, SEARCH_SECONDS, "No matches.");
  },
});

export const glob = defineTool({
  name: "glob",
  description: "Lists the paths under a folder that match a pattern, in order of name.",
  parameters: { pattern: patternParameter('Such as "**/*.py"'), path: folderParameter },
  async run({ pattern, path = "/workspace" }, sandbox: AgentSandbox) {
    const command = ["bash", "-c", GLOB_SCRIPT, "glob", path, ...alternatives(pattern)];
    return present(await sandbox.run(command, SEARCH_SECONDS), SEARCH_SECONDS, "No matches.");
  },
});

export const ls = defineTool({
  name: "ls",
  description: 'Lists a folder. The names of folders end in "/".',
  parameters: { path: folderParameter },
  async run({ path = "/workspace" }, sandbox: AgentSandbox) {
    return present(await sandbox.run(["ls", "-1Ap", "--", path], SEARCH_SECONDS), SEARCH_SECONDS, "(empty folder)");
  },
});
