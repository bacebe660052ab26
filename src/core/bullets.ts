/** A Markdown list. A line that is `false` is left out. */
export const bullets = (lines: readonly (string | false)[]): string =>
  lines.flatMap((line) => (line ? `- ${line}` : [])).join("\n");
