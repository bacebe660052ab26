/** The three ways in which a paper is printed. Nothing here depends on the host's locale. */
import { MONTH_NAMES } from "../../core/dates.js";
import { abs, formatDecimal } from "../../core/money.js";
import type { Cents } from "../household/index.js";
import type { Field, Paper, Table, Value } from "./paper.js";

export const LAYOUTS = ["grid", "listing", "export"] as const;
export type Layout = (typeof LAYOUTS)[number];

const CELL_WIDTH = 38;
const PAGE_WIDTH = 2 * CELL_WIDTH + 7;
const BOX_NUMBER_WIDTH = 8;
const LABEL_WIDTH = 56;

interface Spelling {
  money(amount: Cents): string;
  date(year: string, month: string, day: string): string;
  readonly checked: string;
  readonly unchecked: string;
}

const grouped = (amount: Cents): string => formatDecimal(abs(amount), 2).replace(/\B(?=(\d{3})+\.)/g, ",");

export const dollars = (amount: Cents): string => `${amount < 0n ? "-" : ""}$${grouped(amount)}`;

function gridMoney(amount: Cents): string {
  if (amount === 0n) return "";
  return amount < 0n ? `(${grouped(amount)})` : grouped(amount);
}

const SPELLINGS: Readonly<Record<Layout, Spelling>> = {
  grid: { money: gridMoney, date: (year, month, day) => `${month}/${day}/${year}`, checked: "[X]", unchecked: "[ ]" },
  listing: {
    money: dollars,
    date: (year, month, day) => `${MONTH_NAMES[Number(month) - 1]?.slice(0, 3)} ${Number(day)}, ${year}`,
    checked: "Yes",
    unchecked: "No",
  },
  export: {
    money: (amount) => formatDecimal(amount, 2),
    date: (year, month, day) => `${year}-${month}-${day}`,
    checked: "Y",
    unchecked: "N",
  },
};

export function spell(value: Value, layout: Layout): string {
  const spelling = SPELLINGS[layout];
  if (typeof value === "string") return value;
  if (typeof value === "bigint") return spelling.money(value);
  if (typeof value === "boolean") return value ? spelling.checked : spelling.unchecked;
  return spelling.date(value.date.slice(0, 4), value.date.slice(5, 7), value.date.slice(8));
}

export function wrap(text: string, width = PAGE_WIDTH): string[] {
  if (text.length <= width) return [text];
  const end = text.lastIndexOf(" ", width);
  return end > 0 ? [text.slice(0, end), ...wrap(text.slice(end + 1), width)] : [text];
}

/** The heading row and the body, each cell padded to its column. Amounts go to the right. */
function alignedRows({ columns, rows }: Table, layout: Layout): string[][] {
  const cells = [columns, ...rows.map((row) => row.map((value) => spell(value, layout)))];
  const widths = columns.map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  return cells.map((row) =>
    row.map((cell, column) => {
      const width = widths[column] ?? 0;
      return typeof rows[0]?.[column] === "bigint" ? cell.padStart(width) : cell.padEnd(width);
    }),
  );
}

const GRID_RULE = `+${"-".repeat(CELL_WIDTH + 2)}+${"-".repeat(CELL_WIDTH + 2)}+`;

function gridRow(left: Field, right: Field | undefined): string[] {
  const caption = ([box, label]: Field) => wrap(box ? `${box} ${label}` : label, CELL_WIDTH);
  const entry = ([, , value]: Field) => spell(value, "grid").padStart(CELL_WIDTH);
  const line = (first = "", second = "") => `| ${first.padEnd(CELL_WIDTH)} | ${second.padEnd(CELL_WIDTH)} |`;
  const [leftCaption, rightCaption] = [caption(left), right ? caption(right) : []];
  const lines: string[] = [];
  for (let row = 0; row < Math.max(leftCaption.length, rightCaption.length); row++) {
    lines.push(line(leftCaption[row], rightCaption[row]));
  }
  lines.push(line(entry(left), right && entry(right)), GRID_RULE);
  return lines;
}

/** The paper form: boxes two abreast, each with its caption above its entry. */
function grid({ title, year, mark, parties, fields, table }: Paper): string[] {
  const lines = [title, `For calendar year ${year}${mark ? `    [X] ${mark}` : ""}`, GRID_RULE];
  const boxes = [...parties, ...fields];
  boxes.forEach((box, position) => {
    if (position % 2 === 0) lines.push(...gridRow(box, boxes[position + 1]));
  });
  if (!table) return lines;
  const [heading = "", ...body] = alignedRows(table, "grid").map((row) => `| ${row.join(" | ")} |`);
  const rule = heading.replace(/[^|]/g, "-").replaceAll("|", "+");
  return [...lines, "", rule, heading, rule, ...body, rule];
}

function listingLine([box, label, value]: Field): string {
  const caption = `${(box && `Box ${box}`).padEnd(BOX_NUMBER_WIDTH)} ${`${label} ..`.padEnd(LABEL_WIDTH, ".")}`;
  return `${caption} ${spell(value, "listing")}`.trimEnd();
}

/** A substitute statement: one box a line, with dot leaders. */
function listing({ title, year, mark, parties, fields, table }: Paper): string[] {
  const lines = [`${year} ${title.toUpperCase()}${mark ? ` (${mark})` : ""}`, "=".repeat(PAGE_WIDTH)];
  lines.push(...parties.map(([, label, value]) => `${label}: ${spell(value, "listing").toUpperCase()}`));
  if (fields.length > 0) lines.push("", ...fields.map(listingLine));
  if (table) lines.push("", ...alignedRows(table, "listing").map((row) => row.join("   ").trimEnd()));
  return lines;
}

const csvCell = (text: string): string => (/[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
const csvRow = (values: readonly Value[]): string => values.map((value) => csvCell(spell(value, "export"))).join(",");

/** A download from the issuer's portal: comma-separated, and without the empty boxes. */
function portalExport({ title, year, mark, parties, fields, table }: Paper): string[] {
  const filled = [...parties, ...fields].filter(([, , value]) => value !== 0n && value !== "");
  const lines = [`# Document: ${title}`, `# Tax year: ${year}`, ...(mark ? [`# Status: ${mark}`] : [])];
  lines.push("box,description,value", ...filled.map(csvRow));
  if (table) lines.push("", ...[table.columns, ...table.rows].map(csvRow));
  return lines;
}

const PRINTERS: Readonly<Record<Layout, (paper: Paper) => string[]>> = { grid, listing, export: portalExport };

export function print(paper: Paper, layout: Layout): string {
  const lines = PRINTERS[layout](paper);
  if (paper.note) lines.push("", ...wrap(`Note: ${paper.note}`));
  return `${lines.join("\n")}\n`;
}
