import { join } from "node:path";
import { firefox } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { startViewer } from "../../src/view/server.js";
import { scratchFolder } from "../../test/support/cli.js";
import { playRun } from "../../test/support/saved-runs.js";

/** Firefox calls its makers' services as it starts. Every name leads to loopback, so none is reached. */
const QUIET = {
  "network.dns.forceResolve": "127.0.0.1",
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "toolkit.telemetry.enabled": false,
};

/** Debian's Firefox lacks the command that would set these. */
const NO_EMULATION = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };

test("in Firefox, from the list of runs to an answer beside its key", async () => {
  const root = scratchFolder();
  await playRun(join(root, "buggy"), "bug:utc-date", { levels: [4], num_tasks: 12 });
  const viewer = await startViewer({ folders: [root] });
  onTestFinished(viewer.close);
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX,
    firefoxUserPrefs: QUIET,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...NO_EMULATION });
  page.setDefaultTimeout(120_000);

  await page.goto(viewer.url);
  await page.getByRole("link", { name: "policy:bug:utc-date" }).click();
  await page.getByRole("link", { name: "used the UTC date" }).click();
  await page.locator(".row-link.id").first().click();
  expect(await page.locator("tr.differs").first().innerText()).toMatch(/date.*first/s);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
});
