import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { attachmentOf } from "../../src/core/content.js";
import { taxReturn } from "../../src/environments/tax-return/environment.js";
import { pagesOf } from "../../src/tax/pages/layout.js";

const TASKS = Number(process.env.PAGES_TASKS ?? 4);
/** Amounts, dates and shares: all that a key can depend on but names and words. */
const FIGURE = /\d[\d,]*\.\d\d|\d\d\/\d\d\/\d{4}|\d{4}-\d\d-\d\d|\d+%/g;

async function shown(variant: string, index: number) {
  const id = taxReturn.select({ variants: [variant] }).idAt(index);
  const parts = (await taxReturn.task(id)).prompt[1].content.filter(({ type }) => type !== "text");
  const pages = taxReturn.drawn(id).folder.documents.flatMap(({ paper, layout }) => pagesOf(paper, layout));
  const figures = pages.map(({ words }) => words.flatMap(({ text }) => text.match(FIGURE) ?? []));
  return { files: parts.map((part) => Buffer.from(attachmentOf(part).base64, "base64")), figures };
}

const read = (program: string, args: string[], input: Buffer) =>
  execFileSync(program, args, { input, encoding: "utf8", stdio: "pipe" });
const indexes = (count: number) => Array.from({ length: count }, (_, index) => index);

test.each(indexes(5 * TASKS))("Poppler reads every figure of task %i, on pages marked as synthetic", async (index) => {
  const { files, figures } = await shown("pdf", index);
  const pages = read("pdftotext", ["-raw", "-", "-"], files[0]).split("\f").slice(0, -1);
  expect(pages).toHaveLength(figures.length);
  for (const [page, text] of pages.entries()) {
    expect(text).toContain("SYNTHETIC");
    expect(figures[page].filter((figure) => !text.includes(figure))).toEqual([]);
  }
});

test.each(indexes(TASKS))("Tesseract reads every figure of task %i", async (index) => {
  const { files, figures } = await shown("scan", index);
  expect(figures.flat().length).toBeGreaterThan(5);
  const unread = files.flatMap((png, page) => {
    let left = figures[page];
    // As scattered text, and then as a block: boxes confuse each way of finding lines in other places.
    for (const mode of ["11", "6", "4"]) {
      const text = left.length > 0 ? read("tesseract", ["-", "-", "--psm", mode, "--dpi", "144"], png) : "";
      left = left.filter((figure) => !text.includes(figure));
    }
    return left;
  });
  expect(unread).toEqual([]);
});
