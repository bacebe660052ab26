/** What a misbehaving engine costs, and what it can tell the agent. */
import { expect, test } from "vitest";
import { LIMITS } from "../../../src/kit/workbench/index.js";
import { FORK_LARGE, MAKE_FILES } from "./greed.js";
import { gradeToy, play, processesRunning, SOON, supervisorOf, uniqueSleep } from "./play.js";
import { HELD_OUT_CANARY, nodeEngine, orders, pythonEngine } from "./toy.js";

const QUICK = { per_order_timeout_s: 0.2 };
const onSecond = (code: string) => `if order == "h1":\n${code.replace(/^/gm, "    ")}`;

test.each([
  { why: "spins", code: "while True: pass", error: "Timeout" },
  { why: "sleeps", code: "time.sleep(100)", error: "Timeout" },
  { why: "stops itself", code: "os.kill(os.getpid(), 19)", error: "Timeout" },
  { why: "spins in a child", code: "os.system('while :; do :; done')", error: "Timeout" },
  { why: "prints without end", code: "while True: print('x' * 9999)", error: "Timeout" },
  { why: "crashes the interpreter", code: "os.abort()", error: "Crash" },
  { why: "exits", code: "sys.exit(0)", error: "SystemExit at adder.py:7" },
  { why: "kills all it can", code: "os.kill(1, 9); os.kill(0, 9)", error: "Crash" },
  { why: "asks for too much memory", code: `bytearray(${LIMITS.sandbox.memoryBytes})`, error: "MemoryError" },
  { why: "makes too many files", code: MAKE_FILES, error: "DiskLimit", limits: {} },
  { why: "holds too much memory in several processes", code: FORK_LARGE, error: "MemoryLimit", limits: {} },
  { why: "returns many keys", code: "return dict.fromkeys(map(str, range(10 ** 4)), 1)", error: "ResultTooLarge" },
  { why: "returns a huge key", code: "result['x' * 10 ** 6] = 1", error: "ResultTooLarge" },
  { why: "floods the reply pipe", code: "while True: os.write(4, b'x' * 9999)", error: "ResultTooLarge" },
  { why: "forges a reply", code: `os.write(4, b'\\n2 {"correct": 12}\\n')`, error: "Crash" },
  { why: "returns a list", code: "return [1]", error: "NotADict" },
])("a case that $why costs only that case", async ({ code, error, limits = QUICK }) => {
  const { submit } = await play();
  const step = await submit(pythonEngine(onSecond(code)), limits);
  expect(step.output).toContain(`1 x ${error}`);
  expect(step.reward).toBe(9);
});

test.each([
  { why: "spins", code: "for (;;);" },
  { why: "never settles", code: "await new Promise(() => {});" },
])("a JavaScript case that $why costs only that case", async ({ code }) => {
  const { submit } = await play();
  expect((await submit(nodeEngine(`if (order === "h1") ${code}`), QUICK, "adder.mjs")).reward).toBe(9);
});

test.each([
  { why: "a full disk", leave: `os.system("fallocate -l ${LIMITS.sandbox.diskBytes - 4096} /tmp/full")` },
  { why: "a deleted engine", leave: "os.remove('adder.py'); os.abort()" },
])("later cases do not inherit $why", async ({ leave }) => {
  const body = `open("/tmp/" + order, "wb", 0).write(b"x")\n${onSecond(`os.remove("/tmp/h1"); ${leave}; return {}`)}`;
  expect((await gradeToy(pythonEngine(body))).metrics.atoms_correct).toBe(9);
});

test("an engine shares nothing with its supervisor: no descriptor, memory or module name", async () => {
  const { write, submit } = await play();
  await write("workspace.py", "OWN = True");
  const checks = `import workspace; assert workspace.OWN
assert sorted(os.listdir("/proc/self/fd")) == list("012345") and os.readlink("/proc/self/fd/1") == "/dev/null"
assert os.system("head -c0 /proc/1/mem") != 0`;
  expect(await submit(pythonEngine("", checks))).toMatchObject({ finished: true });
});

test("a flood of output that ends costs nothing", async () => {
  const flood = "print('x' * 10 ** 7); print('x' * 10 ** 7, file=sys.stderr)";
  expect((await gradeToy(pythonEngine(flood))).exact).toBe(true);
});

test("a case's limit is on CPU time: waiting for longer is no failure", async () => {
  const { submit } = await play();
  expect(await submit(pythonEngine(onSecond("time.sleep(1)")), QUICK)).toMatchObject({ finished: true });
});

test("time for which the host holds a grader up is not charged", async () => {
  const { submit } = await play();
  const sleep = uniqueSleep();
  const running = submit(pythonEngine(onSecond(`os.system("${sleep}")`)), {
    per_order_timeout_s: 1.5,
    batch_timeout_s: 6.5,
  });
  await expect.poll(() => processesRunning(sleep), SOON).toHaveLength(1);
  const [sleeper] = processesRunning(sleep);
  const supervisor = supervisorOf(sleeper);
  process.kill(supervisor, "SIGSTOP");
  await new Promise((resolve) => setTimeout(resolve, 7000));
  process.kill(supervisor, "SIGCONT");
  await new Promise((resolve) => setTimeout(resolve, 200));
  process.kill(sleeper, "SIGKILL");
  expect(await running).toMatchObject({ finished: true });
});

test("cases not reached in time count as wrong, and the scoreboard says so", async () => {
  const { submit } = await play();
  const step = await submit(pythonEngine(onSecond("time.sleep(100)")), { batch_timeout_s: 1 });
  expect(step).toMatchObject({ reward: 3, output: expect.stringContaining("3 orders not reached") });
});

test("an engine that hangs or dies while loading is charged, not excused", async () => {
  const { submit } = await play();
  await submit(pythonEngine("del result['code']"));
  expect(await submit("import os; os.abort()")).toMatchObject({
    reward: -8,
    output: expect.stringContaining("4 x Crash"),
  });
  expect((await submit("while True: pass", { per_order_timeout_s: 0.01 })).output).toContain("4 x Timeout");
});

const READ_NOTE = `note = open(folder + "/notes/note.txt").read()`;

test.each([
  { way: "returned keys and values", code: "return {note: 1, 'total': note, 'largest': 777777}" },
  { way: "stdout and stderr", code: "print(note); print(note, file=sys.stderr)" },
  { way: "an exception's message", code: "raise ValueError(note)" },
  { way: "an exception's class name", code: "raise type(note, (KeyError,), {})()" },
  { way: "a file name in a traceback", code: "exec(compile('1 / 0', '/workspace/' + note + '.py', 'exec'))" },
  { way: "a line number", code: "exec(compile('\\n' * 7776 + '1 / 0', '/workspace/adder.py', 'exec'))" },
  { way: "files", code: "[open(f'{to}/{note}', 'w').write(note) for to in ('/workspace', '/tmp', '/dev/shm')]" },
  {
    way: "a forged reply",
    code: `os.write(4, ('\\n1 {"error": ["%s"], "file": "%s", "line": 1}\\n' % (note, note)).encode())`,
  },
])("held-out text does not come back through $way", async ({ code }) => {
  const { submit, sh } = await play();
  const step = await submit(pythonEngine(`${READ_NOTE}\n${code}`));
  expect(step.isError).toBe(false);
  const seen =
    JSON.stringify(step) + (await sh("grep -r CANARY /workspace /tmp /dev/shm; ls /workspace /tmp /dev/shm"));
  expect(seen).not.toMatch(new RegExp(`${HELD_OUT_CANARY}|7777`));
});

test.each([
  { way: "an error's name and message", code: "throw Object.assign(new Error(note), { name: note });" },
  { way: "an error's stack", code: "throw { stack: '/workspace/' + note + '.mjs:1' };" },
  { way: "a line number", code: "throw { stack: '/workspace/adder.mjs:7777' };" },
  { way: "a thrown string", code: "throw note;" },
  { way: "output and returned keys", code: "console.log(note); console.error(note); return { [note]: 7777 };" },
])("nor from JavaScript through $way", async ({ code }) => {
  const { submit } = await play();
  const engine = nodeEngine(`const note = readFileSync(folder + "/notes/note.txt", "utf8"); ${code}`);
  const step = await submit(engine, {}, "adder.mjs");
  expect(step.output).toContain("Atoms right: 0/12");
  expect(JSON.stringify(step)).not.toMatch(new RegExp(`${HELD_OUT_CANARY}|7777`));
});

test("only five rows of errors come back", async () => {
  const { submit } = await play({ heldOut: orders("h", 8, "") });
  const raises = Array.from({ length: 8 }, (_, index) => `if order == "h${index}": raise KeyError`);
  const { output } = await submit(pythonEngine(raises.join("\n")));
  expect(output.match(/KeyError at adder.py:\d+/g)).toHaveLength(5);
});

test("no process of the agent's is left to listen while its engine runs", async () => {
  const { sh, submit } = await play();
  const sleep = uniqueSleep();
  await sh(`setsid ${sleep} > /dev/null 2>&1 &`);
  await expect.poll(() => processesRunning(sleep), SOON).toHaveLength(1);
  await submit(pythonEngine());
  expect(processesRunning(sleep)).toEqual([]);
});

test("sandboxes cannot signal through the files or the keyring that they share", async () => {
  const [first, second] = [await play(), await play()];
  await first.sh("exec 9< /srv/toy/SPEC.md; flock 9; sleep 100 > /dev/null 2>&1 &");
  expect(await second.sh("flock --nonblock /srv/toy/SPEC.md echo unlocked")).toBe("unlocked");
  const attempts = `import ctypes, platform
libc = ctypes.CDLL(None)
keyctl = {"x86_64": 250, "aarch64": 219}[platform.machine()]
print(libc.inotify_add_watch(libc.inotify_init(), b"/srv/toy", 32), libc.syscall(keyctl, 0, -3, 1))`;
  await second.write("attempts.py", attempts);
  expect(await second.sh("python3 attempts.py")).toBe("-1 -1");
});
