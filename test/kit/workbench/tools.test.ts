import { expect, test } from "vitest";
import { LIMITS } from "../../../src/kit/workbench/index.js";
import { play, processesRunning, SOON, tarListing, uniqueSleep } from "./play.js";

test("offers eleven tools with flat schemas, named in the assignment's words", async () => {
  const { episode } = await play();
  const parameters = episode.tools.map(({ name, input_schema }) => [name, Object.keys(input_schema.properties).join()]);
  expect(Object.fromEntries(parameters)).toEqual({
    bash: "command,description,timeout",
    read: "file_path,offset,limit",
    write: "file_path,content",
    edit: "file_path,old_string,new_string,replace_all",
    multi_edit: "file_path,edits",
    grep: "pattern,path,glob",
    glob: "pattern,path",
    ls: "path",
    todo_write: "todos",
    run_engine: "entry_module,entry_function,orders,per_order_timeout_s,batch_timeout_s",
    progress: "",
  });
  expect(JSON.stringify(episode.tools)).not.toMatch(/anyOf|oneOf|allOf|\$ref|\$schema|"title"|packet|\btax/);
});

test("the workspace starts as a git repository beside the read-only files", async () => {
  const { sh } = await play();
  expect(await sh("pwd; git ls-files; git status --short; cat /srv/toy/SPEC.md")).toBe(
    "/workspace\nids.txt\nReturn total, largest and code.",
  );
  expect(await sh("echo 1 > a; git add a; git commit -qm Next; git log --format=%s")).toBe("Next\nStart");
  expect(await sh("echo 2 3 | awk '{print $1 * $2}' | sed s/6/six/; node -p 1+1")).toBe("six\n2");
  expect(await sh("python -V | cut -c1-8; nice echo ran 2> /dev/null")).toBe("Python 3\nran");
  const script = "import decimal, multiprocessing as m, sqlite3; sqlite3.connect('d').execute('create table t(a)')";
  expect(await sh(`python3 -c "${script}; print(m.Pool(2).map(abs, [-1]))"`)).toBe("[1]");
});

test("bash reports errors and exit codes, caps output, and times out", async () => {
  const { bash } = await play();
  expect(await bash("echo out; echo err >&2; exit 3")).toMatchObject({
    output: "out\nerr\n[exit code 3]",
    isError: true,
    reward: null,
  });
  expect((await bash("cat; yes | head -1")).output).toBe("y\n");
  const { output } = await bash("seq 100000");
  expect(output).toMatch(/^1\n2\n.*\[output truncated: 558895 of 588895 bytes left out\].*\n100000\n$/s);
  expect(output.length).toBeLessThan(LIMITS.outputCharacters + 100);
  expect((await bash("echo begun; sleep 100", 0.5)).output).toContain("[timed out after 0.5 s");
  expect((await bash("yes", 0.2)).output).toContain("[timed out");
  expect((await bash("echo alive", 120_000)).output).toBe("alive\n");
});

test("a background process does not hold up its call, and lives on", async () => {
  const { sh } = await play();
  expect(await sh("sleep 100 & echo $! > pid")).toBe("(no output)");
  expect(await sh("kill $(cat pid) && echo killed")).toBe("killed");
});

test("a background process may go on printing, during other commands and between them", async () => {
  const { sh } = await play();
  const sleep = uniqueSleep();
  await sh(`mkfifo go; (read < go; seq 100000 && echo printed > log && seq 500000 && ${sleep}) &`);
  expect(await sh("echo > go; until [ -s log ]; do sleep 0.05; done; cat log")).toBe("printed");
  await expect.poll(() => processesRunning(sleep), SOON).toHaveLength(1);
});

test("write, read and edit keep every character", async () => {
  const { episode, write, sh } = await play();
  const output = async (tool: string, input: object) => (await episode.call(tool, input)).output;
  await write("deep/er/a.txt", "né $& 😀\n\tx x\n");
  expect(await output("read", { file_path: "/workspace/deep/er/a.txt" })).toBe("     1\tné $& 😀\n     2\t\tx x");

  const file_path = "deep/er/a.txt";
  expect(await output("edit", { file_path, old_string: "x", new_string: "y" })).toContain("occurs 2 times");
  expect(await output("edit", { file_path, old_string: "x", new_string: "$1", replace_all: true })).toContain("2 repl");
  const edits = [
    { old_string: "né", new_string: "born" },
    { old_string: "born $&", new_string: "" },
  ];
  const spoilt = [...edits, { old_string: "absent", new_string: "" }];
  expect(await output("multi_edit", { file_path, edits: spoilt })).toContain("edit 3 was not found");
  await sh(`chmod +x ${file_path}`);
  await output("multi_edit", { file_path, edits });
  expect(await sh(`test -x ${file_path} && cat ${file_path}; ls -A deep/er`)).toBe("😀\n\t$1 $1\na.txt");
});

test("read pages through a long file and says where it stopped", async () => {
  const { episode, sh } = await play();
  await sh("seq 5000 > lines; seq -f %0100g 1000 > wide; seq -s , 2000 > long; : > empty; printf 'a\\0' > binary");
  const read = async (file_path: string, rest = {}) => (await episode.call("read", { file_path, ...rest })).output;
  expect(await read("lines", { offset: 10, limit: 1 })).toBe(
    "    10\t10\n[truncated at line 10 of 5000; continue with offset 11]",
  );
  expect(await read("wide")).toMatch(/truncated at line 277 of 1000; continue with offset 278\]$/);
  expect(await read("long")).toMatch(/\[line truncated\]$/);
  expect(await read("empty")).toBe("(empty file)");
  expect(await read("binary")).toContain("not a text file");
  expect(await read("lines", { offset: 5001 })).toContain("past the last line");
  expect(await read("nowhere")).toBe("Error: nowhere: No such file or directory.");
  expect(await read("/srv")).toContain("Is a directory");
});

test("grep, glob, ls and todo_write", async () => {
  const { episode, sh } = await play();
  await sh("mkdir -p 'a b/c'; echo x12 > 'a b/c/one.py'; echo -x > two.js; echo x34 > three.txt");
  const output = async (tool: string, input: object) => (await episode.call(tool, input)).output.trim();
  expect(await output("grep", { pattern: "x\\d+", glob: "**/*.{py,js}" })).toBe("/workspace/a b/c/one.py:1:x12");
  expect(await output("grep", { pattern: "x\\d+", glob: "c/*" })).toBe("/workspace/a b/c/one.py:1:x12");
  expect(await output("grep", { pattern: "x\\d+", glob: "other/*.py" })).toBe("No matches.");
  expect(await episode.call("grep", { pattern: "x", path: "absent", glob: "c/*" })).toMatchObject({ isError: true });
  expect(await output("glob", { pattern: "{two,three}.{js,{md,txt}}" })).toBe(
    "/workspace/two.js\n/workspace/three.txt",
  );
  expect(await output("glob", { pattern: "{a,b}".repeat(400) })).toContain("more than 100 patterns");
  expect(await output("grep", { pattern: "-x", path: "two.js" })).toBe("two.js:1:-x");
  expect(await episode.call("grep", { pattern: "absent" })).toMatchObject({ output: "No matches.", isError: false });
  expect(await episode.call("grep", { pattern: "(" })).toMatchObject({ isError: true });
  expect(await output("glob", { pattern: "**/*.{py,js}" })).toBe("/workspace/a b/c/one.py\n/workspace/two.js");
  expect(await output("glob", { pattern: "*/*/*.txt", path: "/srv/toy" })).toBe("/srv/toy/samples/a/amounts.txt");
  expect(await output("glob", { pattern: "$(touch made)" })).toBe("No matches.");
  expect(await output("ls", {})).toBe(".git/\na b/\nids.txt\nthree.txt\ntwo.js");
  const todos = [{ content: "Read", status: "completed", activeForm: "Reading" }, { content: "Write" }];
  expect(await output("todo_write", { todos })).toBe("[x] Read\n[ ] Write");
});

test("a malformed call is answered, and a loosely typed one is understood", async () => {
  const { episode } = await play();
  const calls = [
    ["constructor", {}, "the tools are bash, read"],
    ["bash", {}, "command: is required"],
    ["bash", "ls", "expected object"],
    ["bash", { command: "a\0b" }, "null byte"],
    ["bash", { command: "echo \ud800" }, "surrogate"],
    ["bash", { command: `: ${"é".repeat(100_000)}` }, "too long"],
    ["read", { file_path: "a\0" }, "null"],
    ["write", { file_path: "x/".repeat(2000), content: "" }, "Error"],
    ["write", { file_path: "folder/", content: "" }, "Names a folder"],
    ["edit", { file_path: "ids.txt", old_string: "", new_string: "x" }, "old_string"],
    ["run_engine", { order: ["h0"] }, "run_engine takes: entry_module"],
  ] as const;
  for (const [tool, input, message] of calls) {
    expect(await episode.call(tool, input)).toMatchObject({ isError: true, output: expect.stringContaining(message) });
  }
  expect((await episode.call("read", { file_path: "ids.txt", offset: "4", limit: null })).output).toBe("     4\th3");
  expect((await episode.call("ls", { path: "" })).output).toContain("ids.txt");
  await episode.call("write", { file_path: "~/note", content: "7 7" });
  const edits = JSON.stringify([
    { old_string: "7", new_string: "null", replace_all: "true" },
    { old_string: " ", new_string: "", replace_all: null },
  ]);
  await episode.call("multi_edit", { file_path: "/tmp/note", edits });
  expect((await episode.call("bash", { command: "cat ~/note" })).output).toBe("nullnull");
  expect((await episode.call("progress", undefined)).output).toContain("0/12");
});

test("calls run one at a time, in order", async () => {
  const { bash } = await play();
  const [, second] = await Promise.all([bash("sleep 0.2; echo first > order"), bash("cat order")]);
  expect(second.output).toBe("first\n");
});

test("finish cuts a running command short and saves the workspace with its history", async () => {
  const { episode, bash } = await play();
  const sleep = uniqueSleep();
  const running = bash(`echo work > notes.txt; ${sleep}`);
  await expect.poll(() => processesRunning(sleep), SOON).toHaveLength(1);
  const { workspace } = await episode.finish();
  expect(await running).toMatchObject({ isError: true });
  expect(tarListing(workspace)).toEqual(expect.arrayContaining(["notes.txt", "ids.txt", ".git/HEAD"]));
  expect((await bash("true")).output).toContain("has ended");
});
