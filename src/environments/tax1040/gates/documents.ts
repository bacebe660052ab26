/** Gates on what is printed. */
import type { Gate } from "../../../core/environment.js";
import { formatDecimal } from "../../../core/money.js";
import type { Files } from "../../../kit/index.js";
import { toDollars } from "../../../tax/amount.js";
import type { LineId } from "../../../tax/catalogue/index.js";
import { householdToJson } from "../../../tax/household/json.js";
import { computeReturn } from "../../../tax/return.js";
import type { Packet } from "../corpus/draw.js";
import { type Recipe, scopeIn, VISIBLE } from "../corpus/recipe.js";
import type { PrintedPacket } from "../corpus/render.js";
import { faultless } from "./gate.js";

/** Lines that take law to figure. Others may equal a box, as wages do on a return with one W-2. */
const COMPUTED_LINES: readonly LineId[] = ["1040.11", "1040.15", "1040.16", "1040.24"];
/** A smaller amount can equal an irrelevant box by chance. */
const LEAST_TELLING_DOLLARS = 1000;

export interface Printed extends Packet {
  readonly documents: readonly string[];
}

export const withDocuments = ({ files, ...packet }: PrintedPacket): Printed => ({
  ...packet,
  documents: [...files].filter(([path]) => path.startsWith("documents/")).map(([, text]) => text),
});

/** Each layout words a form's heading in its own way. Letters have no heading. */
const headingsOf = ({ documents }: Printed): string[] =>
  documents
    .filter((document) => !document.includes("\nRe: "))
    .map((document) => document.slice(0, document.indexOf("\n")).replace(/^\d{4} | \((CORRECTED|DUPLICATE)\)$/g, ""));

export function layoutsAreVisible(packets: readonly Printed[]): Gate {
  const visible = new Set(packets.filter(({ set }) => set === VISIBLE).flatMap(headingsOf));
  const unseen = [...new Set(packets.flatMap(headingsOf))].filter((heading) => !visible.has(heading));
  const faults = unseen.map((heading) => `"${heading}" is not in the visible pool`);
  return faultless(
    "layouts",
    visible.size,
    faults,
    `all ${visible.size} pairs of form and layout occur in the visible pool`,
  );
}

export function nothingLeaks(recipe: Recipe, packets: readonly Printed[], files: Files): Gate {
  const { law, arithmetic } = scopeIn(recipe);
  const shownIds = new Set([...files.keys()].flatMap((path) => path.split("/")));
  const faults = packets.flatMap(({ id, set, household, documents }) => {
    if (set !== VISIBLE && shownIds.has(id)) return `${id} is among the agent's files`;
    const { lines } = computeReturn(household, law, arithmetic);
    const printed = new Set(
      documents.flatMap((page) => page.replace(/(?<=\d),(?=\d{3}[,.])/g, "").match(/\d+\.\d\d/g)),
    );
    const given = JSON.stringify(householdToJson(household));
    return COMPUTED_LINES.filter((line) => {
      const dollars = toDollars(lines[line]);
      const amount = formatDecimal(BigInt(Math.round(dollars * 100)), 2);
      return dollars > LEAST_TELLING_DOLLARS && printed.has(amount) && !given.includes(`"${amount}"`);
    }).map((line) => `${id} prints ${line}`);
  });
  return faultless(
    "no leaks",
    packets.filter(({ documents }) => documents.length > 0).length,
    faults,
    "no graded packet is visible, and no document prints AGI, taxable income or tax",
  );
}

const kindsOfMess = (year: number) => ({
  corrected: /\bCORRECTED\b(?! WAGE)/,
  "W-2c": /Form W-2c/i,
  duplicate: /DUPLICATE/,
  consolidated: /Consolidated Brokerage/i,
  "prior-year": new RegExp(`^${year - 1} |year:? ${year - 1}$`, "m"),
  letter: /\nRe: /,
});

export function isMessy({ year }: Recipe, heldOut: readonly Printed[]): Gate {
  const counts = Object.entries(kindsOfMess(year)).map(([kind, pattern]) => ({
    kind,
    count: heldOut.filter(({ documents }) => documents.some((document) => pattern.test(document))).length,
  }));
  const detail = `held-out packets with each: ${counts.map(({ kind, count }) => `${count} ${kind}`).join(", ")}`;
  return { name: "mess", passed: counts.every(({ count }) => count > 0), detail };
}
