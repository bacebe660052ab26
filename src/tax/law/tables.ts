import { Amount } from "../amount.js";
import { FILING_STATUSES, type FilingStatus } from "../household/index.js";
import type { Scope } from "../scope.js";
import { formatDollars, formatPercentage } from "./format.js";
import { type ByStatus, type Figure, isProvision, type Provision, type Unit, variesByStatus } from "./provision.js";

type Row = Figure | readonly Figure[];

const STATUS_NAMES: Readonly<Record<FilingStatus, string>> = {
  single: "Single",
  joint: "Married filing jointly",
  separate: "Married filing separately",
  head: "Head of household",
  surviving: "Qualifying surviving spouse",
};

const introduction = (year: number) => `# Tables and thresholds for tax year ${year}

Each section is one table, with a row for each filing status or one row for all. A bracket or tier includes its upper
limit, and the last bracket of a tax has none. How the figures are used is in the forms and their instructions.
`;

function formatFigure(figure: Figure, unit: Unit): string {
  if (!(figure instanceof Amount)) return String(figure);
  return unit === "percent" ? `${formatPercentage(figure)}%` : formatDollars(figure);
}

const tableRow = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;

function renderProvision({ title, cite, unit, columns = ["Value"], value }: Listed): string {
  const row = (name: string, figures: Row) =>
    tableRow([name, ...[figures].flat().map((figure) => formatFigure(figure, unit))]);
  const rows = variesByStatus(value)
    ? FILING_STATUSES.map((status) => row(STATUS_NAMES[status], value[status]))
    : [row("All", value)];
  const header = ["Filing status", ...columns];
  const table = [tableRow(header), tableRow(header.map(() => "---")), ...rows];
  return `## ${title}\n\nSource: ${cite}\n\n${table.join("\n")}\n`;
}

type Listed = Provision<Row | ByStatus<Row>>;

const provisionsIn = (part: object): Listed[] =>
  isProvision(part) ? [part as Listed] : Object.values(part).flatMap(provisionsIn);

/** Every amount of law that the scope's forms use, as Markdown: one heading, source and table for each provision. */
export function renderTables({ law, wide }: Pick<Scope, "law" | "wide">): string {
  const { year, ...parts } = law;
  const provisions = provisionsIn(parts).filter((provision) => wide || !provision.wide);
  return [introduction(year), ...provisions.map(renderProvision)].join("\n");
}
