/** The tools that find files and text. Each is a command in the agent's sandbox. */
import { z } from "zod";
import type { AgentSandbox } from "../agent-sandbox.js";
import { Refusal } from "../refusal.js";
import { present } from "./bash.js";
import { defineTool, pathParameter } from "./tool.js";

const MAX_PATTERN_CHARACTERS = 2000;
const MAX_ALTERNATIVES = 100;
const SEARCH_SECONDS = 30;
const GREP_FOUND_NOTHING = 1;
const GREP = ["grep", "-nHIP", "--devices=skip"];

/** Fills `matches` with the paths under the folder $1 that fit the patterns after it. */
const MATCH = `shopt -s globstar nullglob; IFS=; cd -- "$1" || exit 2; shift; matches=()
for pattern; do
  for match in $pattern; do
    [[ $match == /* ]] || match=\${PWD%/}/$match
    if [[ -e $match || -L $match ]]; then matches+=("$match"); fi
  done
done`;
const LIST_MATCHES = `${MATCH}; for match in "\${matches[@]}"; do printf '%s\\n' "$match"; done`;
const GREP_MATCHES = `text=$1; shift; ${MATCH}; exec ${GREP.join(" ")} -d skip -e "$text" -- "\${matches[@]}" /dev/null`;

/** "*.{py,js}" is "*.py" and "*.js". */
function alternatives(pattern: string): string[] {
  const match = /\{([^{}]*,[^{}]*)\}/.exec(pattern);
  if (!match?.[1]) return [pattern];
  const [before, after] = [pattern.slice(0, match.index), pattern.slice(match.index + match[0].length)];
  const patterns: string[] = [];
  for (const choice of match[1].split(",")) {
    patterns.push(...alternatives(before + choice + after));
    if (patterns.length > MAX_ALTERNATIVES) throw new Refusal(`the braces make more than ${MAX_ALTERNATIVES} patterns`);
  }
  return patterns;
}

const choicesOf = (pattern: string): string[] => [...new Set(alternatives(pattern))];

/** grep itself can choose files by name, but not by folder. */
function grepCommand(text: string, path: string, glob: string): string[] {
  const choices = choicesOf(glob).map((choice) => choice.replace(/^\*\*\//, ""));
  if (choices.some((choice) => choice.includes("/"))) {
    const atAnyDepth = choices.map((choice) => (choice.startsWith("/") ? choice : `**/${choice}`));
    return ["bash", "-c", GREP_MATCHES, "grep", text, path, ...atAnyDepth];
  }
  return [...GREP, "-r", "--exclude-dir=.git", ...choices.map((name) => `--include=${name}`), "-e", text, "--", path];
}

const patternParameter = (description: string) => z.string().min(1).max(MAX_PATTERN_CHARACTERS).describe(description);
const folderParameter = pathParameter("Default: /workspace").optional();

export const grep = defineTool({
  name: "grep",
  description: "Searches a file, or every text file under a folder, and returns path:line:text for each match.",
  parameters: {
    pattern: patternParameter("A Perl-style regular expression; start it with (?i) to ignore case"),
    path: folderParameter,
    glob: patternParameter('Only files that match, such as "*.py" or "src/**/*.js"').optional(),
  },
  async run({ pattern, path = "/workspace", glob = "*" }, sandbox: AgentSandbox) {
    const result = await sandbox.run(grepCommand(pattern, path, glob), SEARCH_SECONDS);
    const exitCode = result.exitCode === GREP_FOUND_NOTHING ? 0 : result.exitCode;
    return present({ ...result, exitCode }, SEARCH_SECONDS, "No matches.");
  },
});

export const glob = defineTool({
  name: "glob",
  description: "Lists the paths under a folder that match a pattern, in order of name.",
  parameters: { pattern: patternParameter('Such as "**/*.py"'), path: folderParameter },
  async run({ pattern, path = "/workspace" }, sandbox: AgentSandbox) {
    const command = ["bash", "-c", LIST_MATCHES, "glob", path, ...choicesOf(pattern)];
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
