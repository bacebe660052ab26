import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { packageFile } from "../../src/core/package.js";
import { loadEnvironment } from "../../src/environments/registry.js";
import { picturePart } from "../../src/kit/index.js";
import { evaluate } from "../../src/runs/evaluate.js";
import { toolMessage } from "../../src/runs/rollout.js";
import { sums } from "../../test/kit/toys.js";
import { runCli, scratchFolder, startCli } from "../../test/support/cli.js";
import { editLog, logOf, playRun } from "../../test/support/saved-runs.js";
import { card, diagnosed, look, open } from "./browser.js";
import { addRollout, startRun, writeMixedRun, writeTaxRun } from "./runs.js";

const MARKUP = '</script><img src="x" onerror="document.title=1"><b id="planted">bold</b><!--';

const UNSCORED = { outcome: "unscored", reward: null, grade: null, error: "HTTP 500" };

const root = mkdtempSync(join(tmpdir(), "ledgergym-test-"));
const tasks = (await loadEnvironment("proration-bench")).select();

beforeAll(async () => {
  await writeTaxRun(join(root, "tax"));
  await writeMixedRun(join(root, "careless"), "scripted-careless", 2, 200);
  await writeMixedRun(join(root, "careful"), "scripted-careful", 0.5, 50);
});
afterAll(() => rmSync(root, { recursive: true }));

async function view(folder: string, address = "") {
  const { output } = startCli(["view", folder, "--port", "0"]);
  await vi.waitFor(() => expect(output.stdout).toMatch(/^http:.*\n$/), { timeout: 60_000 });
  return open(output.stdout.trim() + address);
}

const seen = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

test("from the list of runs to the commonest mistake, and on to one rollout that makes it", async () => {
  const page = await view(root);
  await page.getByRole("row", { name: /scripted-careless.*800/ }).waitFor();
  await look(page, "runs");

  await page.getByRole("link", { name: "scripted-careless" }).click();
  await seen(page, "Most often wrong: R2");
  await diagnosed(page);
  await look(page, "overview");

  await card(page, "Mistakes").getByRole("link", { name: "used the UTC date" }).click();
  await page.getByLabel("level", { exact: true }).selectOption("4");
  await page.waitForURL(/mistake=utc-date&level=4/);
  await page.reload();
  await page.locator(".row-link").first().waitFor();
  for (const row of await page.locator("tbody tr").allInnerTexts()) expect(row).toMatch(/\t4\t.*used the UTC date/s);
  await look(page, "rollouts");

  await page.locator(".row-link").first().click();
  expect(await card(page, "Verdict").innerText()).toMatch(/used the UTC date, R2/i);
  expect(await card(page, "Answer and key").locator("tr.differs").first().innerText()).toMatch(/date.*first/);
  expect(await card(page, "Billing period").innerText()).toMatch(/\d+ days/);
  expect(await card(page, "Worked solution").innerText()).toContain("R2");
  expect(await card(page, "Transcript").innerText()).toContain("each change in time order");
  await look(page, "rollout");
});

test("a cell of the heat map opens just its rollouts", async () => {
  const page = await view(root, "#/overview?run=careful");
  await diagnosed(page);
  const cell = page.getByRole("link", { name: /^Family A, level 2/ });
  const count = await cell.locator("small").innerText();
  await cell.click();
  await seen(page, `${count} rollouts · page 1`);
});

test("the keyboard alone searches, opens, steps and goes back", async () => {
  const page = await view(root, "#/rollouts?run=careless");
  await diagnosed(page);
  await page.keyboard.press("/");
  await page.keyboard.type("UTC date");
  await page.keyboard.press("Enter");
  await vi.waitFor(async () => {
    const reasons = await page.locator(".why").allInnerTexts();
    expect(reasons).toEqual(Array(50).fill(expect.stringContaining("UTC date")));
  }, 60_000);
  for (const key of ["j", "j", "Enter"]) await page.keyboard.press(key);
  await seen(page, /^2 of \d/);
  await page.keyboard.press("j");
  await seen(page, /^3 of \d/);
  await page.keyboard.press("u");
  expect(await page.getByLabel("Search").inputValue()).toBe("UTC date");
});

test("going up returns to the row that was left, and a filter does not take the keys", async () => {
  const page = await view(root, "#/rollouts?run=careless");
  await page.locator(".row-link").last().click();
  await seen(page, "50 of 800");
  await page.keyboard.press("j");
  await seen(page, "51 of 800");
  await page.keyboard.press("u");
  await seen(page, "page 2 of 16");
  await page.locator("tbody tr:first-child .row-link:focus").waitFor();

  await page.getByLabel("verdict").focus();
  await page.keyboard.press("u");
  await page.waitForURL(/overview/);
});

test("checkpoints with long names make a curve over the floor, and an unfinished one is flagged", async () => {
  const folder = scratchFolder();
  const names = [0, 1, 2].map((step) => `${"x".repeat(100)}-step${step}`);
  for (const [step, name] of names.entries()) await writeMixedRun(join(folder, name), name, 2 - step, 6);
  editLog(join(folder, names[2]), ([first]) => Object.assign(first, UNSCORED));
  const page = await view(folder);
  for (const name of names) await page.getByLabel(`Compare ${name}`).check();
  await look(page, "long-runs");
  await page.keyboard.press("c");
  await page.locator("polyline.floor[points*=' ']").waitFor({ state: "attached" });
  expect(await page.locator(".mark.reward").count()).toBe(3);
  await look(page, "curve");

  await page.goto(page.url().replace(/#.*/, `#/compare?baseline=${names[0]}&run=${names[2]}`));
  await seen(page, "step2: INCOMPLETE: these figures cover 23 of 24");
  await look(page, "long-compare");
});

test("an unscored rollout follows its run, and two calls with one id show their own results", async () => {
  const folder = join(scratchFolder(), "again");
  const writer = await startRun(folder, "twice");
  onTestFinished(() => writer.close());
  const task = { id: tasks.idAt(0), labels: {} };
  const calls = ["one", "two"].map((name) => ({ id: "call_0", name, arguments: "{}" }));
  const results = calls.map((call) => toolMessage(call, { output: `result ${call.name}`, reward: null, metadata: {} }));
  const transcript = [{ role: "assistant", content: "", tool_calls: calls }, ...results];
  writer.append({ task, repeat: 0, transcript, result: { error: "HTTP 500" }, startedAt: Date.now() });
  const page = await view(folder, `#/rollout?run=again&id=${task.id}`);
  await page.locator("summary", { hasText: "two" }).click();
  await seen(page, "result two");
  await addRollout(writer, task.id, "no answer");
  await card(page, "Verdict").getByText("unreadable", { exact: true }).waitFor();
});

test("a prompt's picture is shown, for an environment that is not loaded", async () => {
  const out = join(scratchFolder(), "pictured");
  const environment = sums({ prompt: () => [picturePart(readFileSync(packageFile("docs/viewer.png")))] });
  await evaluate({ environment, policy: "oracle", selection: { num_tasks: 1 }, out });
  const page = await view(out, "#/overview?run=pictured");
  await seen(page, "There is no diagnosis");
  await seen(page, "pass --env with its module");
  await page.goto(page.url().replace(/#.*/, "#/rollout?run=pictured&id=sums.v1.test.0.0"));
  await page.waitForFunction(() => document.querySelector("img")?.naturalWidth > 0);
  await look(page, "picture");
});

test("two runs are compared as the report compares them, and two environments are not", async () => {
  const report = await runCli(["report", "careless", "careful", "--json"], { cwd: root });
  const [{ better, worse }] = JSON.parse(report.stdout).comparisons;
  const page = await view(root);
  for (const name of ["careless", "careful"]) await page.getByLabel(`Compare ${name}`).check();
  await page.getByRole("button", { name: "Compare" }).click();
  await seen(page, `${better} / ${worse}`);
  await card(page, "Mistakes").getByText("used the UTC date").waitFor();
  await look(page, "compare");

  const comparison = page.url();
  await page.locator(".row-link").first().click();
  await seen(page, "the first of 4 rollouts");
  expect(await card(page, "Answer and key").count()).toBe(2);
  await look(page, "pair");

  await page.goto(comparison.replace("baseline=careless", "baseline=tax"));
  await seen(page, "cannot compare tax");
});

test("a tax1040 episode shows its curve by chapter, its tool calls and its engine", async () => {
  const page = await view(root, "#/overview?run=tax");
  await card(page, "Chapters").waitFor();
  expect(await page.locator(".multiples figure").count()).toBe(10);
  await page.getByRole("img", { name: /^Step 3: .* [1-9][\d,]* regressed/ }).waitFor();
  await look(page, "tax-overview");

  await page.getByRole("link", { name: "Rollouts" }).click();
  await page.locator(".row-link").click();
  expect(await card(page, "Final engine").innerText()).toContain("def solve(");
  await page
    .locator("summary", { hasText: /^run_engine/ })
    .last()
    .click();
  await page.getByRole("heading", { name: "result" }).waitFor();
  await look(page, "tax-rollout");
});

test("two tax1040 runs are compared by chapter", async () => {
  const page = await view(root, "#/compare?baseline=tax&run=tax");
  await card(page, "By chapter").waitFor();
  expect(await card(page, "By chapter").locator("tbody tr").count()).toBe(10);
  await look(page, "tax-compare");
});

test("a statement's timeline has each of its periods", async () => {
  const folder = await playRun(join(scratchFolder(), "long"), "bug:truncates", {
    variants: ["policies"],
    levels: [8],
    num_tasks: 1,
  });
  const page = await view(folder, "#/rollouts?run=long");
  await page.locator(".row-link").click();
  await card(page, "Billing period").waitFor();
  expect(await page.locator(".period").count()).toBeGreaterThan(1);
  for (const showAll of await page.getByLabel("show all").all()) await showAll.check();
  await look(page, "statement");
});

test("the theme follows the system until it is chosen", async () => {
  const page = await view(scratchFolder());
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
  await page.getByRole("button", { name: "Switch theme" }).click();
  await page.reload();
  await seen(page, "No runs here yet");
  expect(await background()).toBe(light);
});

test("a live run is followed, and a line torn by its end is a warning", async () => {
  const folder = join(scratchFolder(), "live");
  const writer = await startRun(folder, "under way");
  onTestFinished(() => writer.close());
  const page = await view(folder, "#/rollouts?run=live");
  await page.locator(".badge.live").waitFor();
  await addRollout(writer, tasks.idAt(0), "no answer");
  await page.getByRole("row", { name: /unreadable/ }).waitFor();

  writer.close();
  appendFileSync(logOf(folder), '{"id":"prorat');
  await seen(page, "the last line is cut short");
  expect(await page.locator(".row-link").count()).toBe(1);
});

test("markup in a reply or a model's name stays text, served and in a report that needs no server", async () => {
  const cwd = scratchFolder();
  const writer = await startRun(join(cwd, "run"), `</noscript>${MARKUP}`);
  await addRollout(writer, tasks.idAt(0), MARKUP, { reasoning: MARKUP });
  writer.close();
  expect(await runCli(["report", "run", "--html", "report.html"], { cwd })).toMatchObject({ code: 0 });

  const address = `#/rollout?run=run&id=${tasks.idAt(0)}`;
  for (const page of [await view(cwd, address), await open(pathToFileURL(join(cwd, "report.html")) + address)]) {
    expect(await card(page, "Transcript").innerText()).toContain(MARKUP);
    expect(await page.locator("#planted, img").count()).toBe(0);
  }
});

test("a report of two runs has their charts, their rollouts and their comparison", async () => {
  const file = join(scratchFolder(), "report.html");
  expect(await runCli(["report", "careless", "careful", "--html", file], { cwd: root })).toMatchObject({ code: 0 });
  const page = await open(`${pathToFileURL(file)}#/compare?baseline=careless&run=careful`);
  await seen(page, "paired on 50 common tasks");
  await page.getByRole("link", { name: "careless", exact: true }).click();
  await card(page, "Mistakes").getByRole("link", { name: "used the UTC date" }).click();
  await page.locator(".row-link").first().click();
  await card(page, "Answer and key").locator("tr.differs").first().waitFor();
});

test("50,000 rollouts are all counted, and the page holds only fifty of them", async () => {
  const folder = await playRun(join(scratchFolder(), "large"), "bug:utc-date", { num_tasks: 250 });
  const log = readFileSync(logOf(folder), "utf8");
  writeFileSync(logOf(folder), "");
  for (let repeat = 0; repeat < 200; repeat++) {
    appendFileSync(logOf(folder), log.replaceAll('"repeat":0', `"repeat":${repeat}`));
  }
  const page = await view(folder, "#/rollouts?run=large&page=1000");
  await seen(page, "50,000 rollouts · page 1,000 of 1,000");
  expect(await page.locator(".row-link").count()).toBe(50);
  await page.locator(".row-link").last().click();
  await seen(page, "50,000 of 50,000");
});
