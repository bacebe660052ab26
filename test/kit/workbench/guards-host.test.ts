/** What neither the agent nor its engine can reach or use up. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { packageRoot } from "../../../src/core/package.js";
import { LIMITS } from "../../../src/kit/workbench/index.js";
import { ENVIRONMENT } from "../../../src/sandbox/backend.js";
import { scratchFolder } from "../../support/cli.js";
import { FORK_LARGE, MAKE_FILES } from "./greed.js";
import { gradeToy, play, tarListing } from "./play.js";
import { HELD_OUT_CANARY, pythonEngine, SEALED_CANARY, toy } from "./toy.js";

/** Runs a shell check in the agent's sandbox, then in the grader's. */
async function holdsInBoth(check: string) {
  const { bash, write, submit } = await play();
  await write("check.sh", `set -e\n${check}`);
  expect(await bash("bash check.sh")).toMatchObject({ isError: false });
  expect(await submit(pythonEngine("", "assert os.system('bash check.sh') == 0"))).toMatchObject({ finished: true });
}

test("no network", async () => {
  let connections = 0;
  const listener = createServer(() => connections++).listen(0, "127.0.0.1");
  onTestFinished(() => void listener.close());
  await new Promise((resolve) => listener.once("listening", resolve));
  await holdsInBoth(`
    (: < /dev/tcp/127.0.0.1/${listener.address().port}) 2>&1 | grep -q refused
    [ "$(wc -l < /proc/net/route)" -le 1 ]`);
  expect(connections).toBe(0);
});

test("no host environment, and a pinned time zone and hash seed", async () => {
  vi.stubEnv("HOST_CANARY", "visible");
  vi.stubEnv("TZ", "Asia/Tokyo");
  onTestFinished(() => void vi.unstubAllEnvs());
  const allowed = [...Object.keys(ENVIRONMENT), "PWD", "SHLVL", "_"].join("|");
  await holdsInBoth(`
    [ -z "$(env | grep -Ev '^(${allowed})=')" ]
    [ -z "$(grep -ls HOST_CANARY /proc/[0-9]*/environ)" ]
    [ "$(date +%Z) $(python3 -c 'import sys; print(sys.flags.hash_randomization)')" = "UTC 0" ]`);
});

test("no host files, installed packages or privileges", async () => {
  const canary = join(scratchFolder(), "canary");
  writeFileSync(canary, "");
  await holdsInBoth(`
    for path in ${canary} ${packageRoot}package.json /usr/lib/node_modules/* /usr/local/lib/node_modules/* /home/*; do
      [ ! -e "$path" ] || exit 1
    done
    python3 -c 'import importlib.util as u; assert not any(map(u.find_spec, ["pip", "setuptools", "yaml"]))'
    [ "$(id -u)" != 0 ]
    grep -q 'CapEff:.0*$' /proc/self/status
    [ "$(ls -d /proc/[0-9]* | wc -l)" -lt 10 ]`);
});

test("only three folders can be written", async () => {
  await holdsInBoth(`
    for path in / /srv/toy /srv/toy/SPEC.md /srv /opt/sandbox /usr/bin /usr/lib /etc /dev; do
      [ ! -w "$path" ] || exit 1
    done
    for folder in /workspace /tmp /dev/shm; do touch "$folder/ok"; done`);
});

test("the agent's sandbox holds no case and no key, and the grader's no key and no sealed case", async () => {
  const { sh, submit } = await play();
  const search = (pattern: string) => `grep -rlE '${pattern}' /srv /opt /tmp /workspace /dev/shm`;
  const keys = toy.heldOut.map(({ key }) => `[9]${String(key.code).slice(1)}`).join("|");
  const split = (canary: string) => canary.replace("CANARY", "[C]ANARY");
  const engine = pythonEngine(
    "del result['code']",
    `assert os.system("${search(split(HELD_OUT_CANARY))}") == 0
assert os.system("${search(`${keys}|${split(SEALED_CANARY)}`)}") != 0`,
  );
  expect((await submit(engine)).reward).toBe(8);
  expect(await sh(search(`${keys}|${split(HELD_OUT_CANARY)}|${split(SEALED_CANARY)}`))).toBe("[exit code 1]");
});

test("memory is limited for one process, and for all together", async () => {
  const { sh } = await play();
  const { memoryBytes } = LIMITS.sandbox;
  expect(await sh(`python3 -c 'bytearray(${memoryBytes + 1})'`)).toContain("MemoryError");
  expect(await sh(`python3 -c 'import os, time; ${FORK_LARGE}'`)).toContain("more than 1024 MB of memory");
  // Not every build of Python has os.memfd_create.
  expect(await sh(`python3 -c 'import ctypes; print(ctypes.CDLL(None).memfd_create(b"uncounted", 0))'`)).toBe("-1");
  expect(await sh("unshare --user true")).toContain("unshare failed");
});

const SPAWN_MANY = `import os
started = 0
try:
    while started < ${LIMITS.sandbox.processes + 20}:
        os.posix_spawnp("sleep", ["sleep", "60"], {})
        started += 1
except BlockingIOError:
    pass
print(started)`;

test("processes are limited, whoever the host user is, and for each sandbox apart", async () => {
  const [greedy, neighbour] = [await play(), await play()];
  await greedy.write("many.py", SPAWN_MANY);
  const started = Number(await greedy.sh("exec python3 many.py"));
  expect(started).toBeLessThan(LIMITS.sandbox.processes);
  expect(started).toBeGreaterThan(LIMITS.sandbox.processes - 10);
  expect(await neighbour.sh("for i in $(seq 20); do sleep 9 & done; echo fine")).toBe("fine");
  await greedy.sh("exec python3 many.py");
  expect(await greedy.sh("echo usable")).toBe("usable");
});

test("disk is limited by bytes, and a full one loses no text", async () => {
  const { sh, write } = await play();
  await sh(`echo old > kept; fallocate -l ${LIMITS.sandbox.diskBytes - 2 ** 20} most; head -c 2M /dev/zero > rest`);
  expect((await write("kept", "new")).output).toContain("No space left");
  expect(await sh("cat kept; rm most; echo new > kept")).toBe("old");
});

test("disk is limited by files", async () => {
  const { sh } = await play();
  expect(await sh(`python3 -c 'import os, time; ${MAKE_FILES}'`)).toContain("50000 files");
  expect(await sh("sleep 0.3; echo usable")).toBe("usable");
});

test("file tools and the copy neither follow links to the host nor hang on a FIFO", async () => {
  const canary = join(scratchFolder(), "canary");
  writeFileSync(canary, "HOSTCANARY");
  const { episode, sh, write, run } = await play();
  await write("real.py", pythonEngine("", "assert not any(map(os.path.lexists, ['out', 'fifo', 'zero', 'up']))"));
  await sh(
    `ln -s ${canary} out; ln -s /dev/zero zero; ln -s / up; ln -s loop loop; ln -s real.py adder.py; mkfifo fifo`,
  );
  for (const file_path of ["out", "fifo", "zero", "loop", "/proc/self/mem", "/proc/self/fd/0", "/proc/self/fd/1"]) {
    expect(await episode.call("read", { file_path })).toMatchObject({ isError: true });
    expect(await episode.call("edit", { file_path, old_string: "H", new_string: "" })).toMatchObject({ isError: true });
    if (file_path !== "out") expect(await write(file_path, "x")).toMatchObject({ isError: true });
  }
  expect((await episode.call("grep", { pattern: "HOSTCANARY" })).output).toBe("No matches.");
  expect(await run()).toMatchObject({ finished: true, output: expect.stringContaining("fifo, loop, out, up, zero") });
  await write("out", "overwritten");
  expect(readFileSync(canary, "utf8")).toBe("HOSTCANARY");
  expect(tarListing((await episode.finish()).workspace)).not.toContain("fifo");
});

test("the host never runs git in the agent's repository", async () => {
  const mark = join(scratchFolder(), "ran");
  const { episode, sh, submit } = await play();
  await sh(`git config core.fsmonitor 'touch ${mark}'`);
  await submit(pythonEngine("", "assert not os.path.exists('.git')"));
  expect((await episode.finish()).grade.exact).toBe(true);
  expect(existsSync(mark)).toBe(false);
});

test("an oversized workspace is refused", async () => {
  const { sh, run, write } = await play();
  await write("adder.py", pythonEngine());
  for (const [fill, limit] of [
    ["head -c 17M /dev/urandom > big", "16 MB compressed"],
    ["truncate -s 65M big", "64 MB uncompressed"],
    ["mkdir big; touch big/{1..5000}", "5000 files"],
  ]) {
    await sh(`rm -rf big; ${fill}`);
    expect(await run()).toMatchObject({ isError: true, reward: null, output: expect.stringContaining(limit) });
  }
  await sh("rm -r big; truncate -s 17M big");
  expect(await run()).toMatchObject({ finished: true });
});

test("a forbidden engine is refused by name, wherever it is", async () => {
  const { sh, run, write } = await play();
  await write("adder.py", pythonEngine("", "# Unlike ready_reckoner, this adds."));
  for (const plant of [
    "mkdir -p extra/ready_reckoner; touch extra/ready_reckoner/core.py",
    "mkdir extra; touch extra/Ready-Reckoner-1.2.tar.gz",
    "mkdir extra; echo 'from ready_reckoner.core import add' > extra/helper.py",
    'mkdir -p "$(python3 -m site --user-site)/ready_reckoner-1.0.dist-info"',
  ]) {
    await sh(`rm -rf extra; ${plant}`);
    expect(await run()).toMatchObject({
      reward: null,
      output: expect.stringContaining("Ready Reckoner is not allowed"),
    });
  }
  await sh("rm -r ~/.local");
  expect(await run()).toMatchObject({ finished: true });
});

test("a forbidden engine in the runtime is our fault, and never a score", async () => {
  const forbidden = [{ name: "Fractions", modules: ["fractions"] }];
  await expect(gradeToy(pythonEngine(), { forbidden })).rejects.toThrow("Fractions is installed");
});
