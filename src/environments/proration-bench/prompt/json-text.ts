const isLeaf = (value: unknown): boolean => typeof value !== "object" || value === null;

function oneLine(value: unknown): string {
  if (isLeaf(value)) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(oneLine).join(", ")}]`;
  const members = Object.entries(value as object).map(([key, member]) => `"${key}": ${oneLine(member)}`);
  return `{${members.join(", ")}}`;
}

const holdsOnlyLeaves = (value: unknown): boolean => isLeaf(value) || Object.values(value as object).every(isLeaf);

/** JSON with one record to a line: far fewer tokens than full indentation, and as easy to read. Keys are our own. */
export function jsonText(value: unknown, indent = ""): string {
  if (holdsOnlyLeaves(value)) return oneLine(value);
  const inner = `${indent}  `;
  if (Array.isArray(value)) return `[\n${value.map((item) => inner + jsonText(item, inner)).join(",\n")}\n${indent}]`;
  const members = Object.entries(value as object).map(
    ([key, member]) => `${inner}"${key}": ${jsonText(member, inner)}`,
  );
  return `{\n${members.join(",\n")}\n${indent}}`;
}
