import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { packageFile } from "../../src/core/package.js";
import { clientBin } from "../clients/processes.js";
import { gitUrl, installGlobally, installInProject, newSession, publish, removeFolders } from "./installs.js";

let release: Awaited<ReturnType<typeof publish>>;
beforeAll(async () => {
  release = await publish();
});
afterAll(removeFolders);

/** Looks for the keys from the agent's shell, then from an engine, whose only way to tell is to raise. */
const SEARCH_FOR_KEYS = `
import { loadEnvironment } from "ledgergym";
const tax = await loadEnvironment("tax1040");
const episode = await tax.start(tax.select().idAt(0));
const find = "find / -path /proc -prune -o ( -name keys.json -o -name households.jsonl -o -name SPEC.md ) -print";
const shell = await episode.call("bash", { command: find.replace(/[()]/g, "\\\\$&") + " 2>/dev/null; true" });
const content = \`import subprocess
def solve(packet_id, folder):
    found = subprocess.run(\${JSON.stringify(find.split(" "))}, capture_output=True, text=True).stdout.split()
    raise ZeroDivisionError if found == ["/srv/tax/SPEC.md"] else KeyError\`;
await episode.call("write", { file_path: "/workspace/tax_engine.py", content });
const packet = (await episode.call("bash", { command: "head -1 held_out_packet_ids.txt" })).output.trim();
const engine = await episode.call("run_engine", { packets: [packet] });
await episode.close();
console.log(JSON.stringify({ shell: shell.output.trim(), engine: engine.output }));
`;

describe.each([
  { from: "the tarball", scope: "into a project", ordinary: false },
  { from: "the tarball", scope: "globally", ordinary: false },
  { from: "a git URL", scope: "into a project", ordinary: true },
  { from: "a git URL", scope: "globally", ordinary: true },
])("from $from, $scope (ordinary user: $ordinary)", ({ from, scope, ordinary }) => {
  let session: ReturnType<typeof newSession>;
  let installed: { command: string; folder: string };
  beforeAll(async () => {
    session = newSession({ ordinary });
    const source = from === "the tarball" ? release.tarball : await gitUrl(session, release.bundle);
    installed = await (scope === "globally" ? installGlobally : installInProject)(session, source, { ordinary });
  });

  test("the demo plays both environments, and view shows its runs", async () => {
    const shown = await session.run(installed.command, "demo");
    expect(shown.match(/^oracle .* 100\.0%/gm)).toHaveLength(4);
    const url = await session.listen(installed.command, "view", "--port", "0");
    expect(await (await fetch(url)).text()).toContain("<script");
    expect(await (await fetch(`${url}api/runs`)).text()).toContain("policy:copy-boxes");
  });

  test("serve offers both environments", async () => {
    const url = await session.listen(installed.command, "serve", "--port", "0");
    expect(await (await fetch(`${url}/list_environments`)).json()).toEqual([
      "proration-bench",
      "billing-migration",
      "tax1040",
      "tax-return",
    ]);
  });

  test("the library imports, and neither sandbox sees the installed keys", async () => {
    expect(existsSync(join(installed.folder, "assets/tax1040/corpus/keys.json"))).toBe(true);
    const { shell, engine } = JSON.parse(await session.run("node", "--input-type=module", "-e", SEARCH_FOR_KEYS));
    expect(shell).toBe("/srv/tax/SPEC.md");
    expect(engine).toContain("1 x ZeroDivisionError");
  });

  describe.runIf(scope === "into a project" && !ordinary)("beside it", () => {
    test("the example in docs/library.md type-checks and runs", async () => {
      const example = /```ts\n(.*?)```/s.exec(readFileSync(packageFile("docs/library.md"), "utf8"))[1];
      writeFileSync(join(session.cwd, "example.ts"), example);
      const types = ["--types", "node", "--typeRoots", packageFile("node_modules/@types")];
      const settings = ["--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023", ...types];
      await session.run(packageFile("node_modules/.bin/tsc"), ...settings, "example.ts");
      expect(await session.run("node", "example.js")).toBe("1 true\n4.04\nR2\n");
    });

    test.each([
      { wheel: "a wheel without Node finds the package beside it", clientOnly: "1" },
      { wheel: "a whole wheel carries the package and its hoisted dependencies", clientOnly: "" },
    ])("the Python package installs by path: $wheel", async ({ clientOnly }) => {
      const site = join(session.cwd, `site${clientOnly}`);
      const pip = [process.env.PYTHON, "-m", "pip", "install", "--quiet", "--no-deps", "--target", site];
      await session.run("env", `LEDGERGYM_CLIENT_ONLY=${clientOnly}`, ...pip, join(installed.folder, "python"));
      const row = await session.run(installed.command, "solve", "proration-bench", "-n", "1");
      const script = `import json, sys; sys.path.insert(0, "${site}"); import ledgergym, ledgergym.command
row = json.loads(sys.argv[1])
print(ledgergym.command.find_command()[-1], ledgergym.billing_reward(completions=[row["completion"], ""], id=[row["id"]] * 2))`;
      const folder = clientOnly ? installed.folder : join(site, "ledgergym/_bundle/node_modules/ledgergym");
      const printed = await session.run(clientBin("verifiers", "python"), "-c", script, row);
      expect(printed).toBe(`${folder}/bin/ledgergym.js [1.0, 0.0]\n`);
    });
  });
});

test("the tarball holds no sources, tests or caches", () => {
  expect(release.files).toContain("dist/index.d.ts");
  const suspects = release.files.filter((path) => /^(src|test|bench|integration)\/|cache|tsbuildinfo/.test(path));
  // A module of ours that is only named so.
  expect(suspects).toEqual(["dist/core/bounded-cache.d.ts", "dist/core/bounded-cache.js"]);
});

describe("on Node 20 and on the LTS lines 24 and 26", () => {
  const nodes = [process.execPath, ...[24, 26].map((major) => join(process.env.NODES, `node-${major}/bin/node`))];
  const onEach = (...args: string[]) => Promise.all(nodes.map((node) => newSession().run(node, ...args)));

  // conda-forge's builds of 26 carry no LTS mark, so 24 stands in for one that does.
  test("the first two are LTS releases", async () => {
    expect((await onEach("-p", "typeof process.release.lts")).slice(0, 2)).toEqual(["string\n", "string\n"]);
  });

  test("the frozen proration hashes match", async () => {
    const script = `import { frozenGate } from "${packageFile("dist/environments/proration-bench/gates/frozen.js")}";
      import { tasksOf } from "${packageFile("dist/environments/proration-bench/gates/gates.js")}";
      const { passed } = frozenGate(tasksOf({}), tasksOf({ variants: ["policies"] }));
      console.log(process.version.split(".")[0], passed);`;
    expect(await onEach("--input-type=module", "-e", script)).toEqual([
      `${process.version.split(".")[0]} true\n`,
      "v24 true\n",
      "v26 true\n",
    ]);
  });

  test.each(["tax1040.v1.test", "tax1040.v1.reform_filed_messy.train.s0.0"])("%s has the same hashes", async (id) => {
    const manifests = nodes.map(async (node) => {
      const { cwd, run } = newSession();
      await run(node, packageFile("bin/ledgergym.js"), "corpus", "export", "--task", id, "--out", "pool");
      return readFileSync(join(cwd, "pool/manifest.json"), "utf8");
    });
    const [first, ...others] = await Promise.all(manifests);
    expect(first).toMatch(/[0-9a-f]{64}/);
    expect(others).toEqual([first, first]);
  });
});
