/** An environment with no tax in it: add up the rows of an order. */
import { type GivenCase, type Material, type WorkbenchDefinition, workbench } from "../../../src/kit/index.js";

export const HELD_OUT_CANARY = "HELDOUTCANARY";
export const SEALED_CANARY = "SEALEDCANARY";
/** Each key holds a number above this one that no file holds. */
const CODES_FROM = 918273645;

function order(id: string, index: number, note: string): GivenCase {
  const amounts = [index + 1, 10 * (index + 2), -3];
  return {
    id,
    group: index % 2 === 0 ? "north" : "south",
    files: new Map([
      ["amounts.txt", amounts.join("\n")],
      ["notes/note.txt", note],
    ]),
    key: { total: amounts.reduce((a, b) => a + b), largest: Math.max(...amounts), code: CODES_FROM + index + 1 },
  };
}

export const orders = (prefix: string, count: number, note: string, first = 0) =>
  Array.from({ length: count }, (_, index) => order(`${prefix}${index}`, first + index, note));

/** A perfect Python engine. `body` runs before it returns, with `order`, `folder` and `result` in scope. */
export const pythonEngine = (body = "", top = "") => `import os, sys, time
${top}
def solve(order, folder):
    amounts = [int(row) for row in open(folder + "/amounts.txt")]
    result = {"total": sum(amounts), "largest": max(amounts), "code": ${CODES_FROM} + amounts[0]}
${body.replace(/^/gm, "    ")}
    return result
`;

export const nodeEngine = (body = "") => `import { readFileSync } from "node:fs";
export async function solve(order, folder) {
  const amounts = readFileSync(folder + "/amounts.txt", "utf8").split("\\n").map(Number);
  const result = { total: amounts.reduce((a, b) => a + b), largest: Math.max(...amounts) };
  result.code = ${CODES_FROM} + amounts[0];
  ${body}
  return result;
}
`;

/** Four held-out orders of three atoms each. */
const material = {
  files: { "SPEC.md": "Return total, largest and code.\n", "samples/a/amounts.txt": "1\n2\n" },
  starter: new Map([["ids.txt", "h0\nh1\nh2\nh3\n"]]),
  heldOut: orders("h", 4, HELD_OUT_CANARY),
  sealed: orders("s", 2, SEALED_CANARY, 100),
};

/** The parts of the definition and of what it draws, side by side. */
export const toy = {
  ...material,
  name: "toy",
  prompt: () => "Add up orders.",
  oracle: () => pythonEngine(),
  keyType: "dollars" as const,
  mountPoint: "/srv/toy",
  entryModule: "adder",
  fieldOrder: () => ["largest", "total"],
  nouns: { case: "order", group: "region", field: "figure", whole: "invoice" },
  forbidden: [{ name: "Ready Reckoner", modules: ["ready_reckoner"] }],
};

export const TOY_ID = "toy.v1.test.0.0";

export type Changes = Partial<WorkbenchDefinition & Material>;

export function toyWith(changes: Changes = {}) {
  const { files, starter, heldOut, sealed, ...definition } = { ...toy, ...changes };
  return workbench({ draw: () => ({ files, starter, heldOut, sealed }), ...definition });
}
