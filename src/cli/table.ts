const NUMERIC = /^[-+]?[\d,.]+%?$|^-?$/;

/** Aligned text, with number columns to the right. Control characters in a cell cannot reach the terminal. */
export function formatTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const body = rows.map((row) => row.map((cell) => String(cell).replace(/\p{Cc}/gu, " ")));
  const columns = header.map((title, column) => {
    const cells = body.map((row) => row[column] ?? "");
    const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), title.length);
    return { width, numeric: cells.every((cell) => NUMERIC.test(cell)) };
  });
  const line = (row: readonly string[]) =>
    columns
      .map(({ width, numeric }, column) => (row[column] ?? "")[numeric ? "padStart" : "padEnd"](width))
      .join("  ")
      .trimEnd();
  return [header, ...body].map(line).join("\n");
}
