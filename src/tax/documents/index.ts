/** Turns a household into its folder. Nothing here sees the return, so no document can print a computed line. */
import type { Random } from "../../core/random.js";
import type { Household } from "../household/index.js";
import { Cast } from "./cast.js";
import { papersOf } from "./forms/index.js";
import { type Layout, print } from "./layouts.js";
import { messyDocuments } from "./messy.js";
import { instructions, metaJson } from "./meta.js";
import type { Paper } from "./paper.js";

export { packetGuide } from "./guide.js";
export { LAYOUTS, type Layout } from "./layouts.js";
export { messyRules } from "./messy.js";

export interface Rendering {
  readonly year: number;
  /** Whether meta.json has the facts that only the less common forms ask for. */
  readonly wide?: boolean;
  /** Draws the identities and the irrelevant boxes. */
  readonly random: Random;
  readonly messy: boolean;
  layoutOf(kind: string): Layout;
}

type NamedText = [name: string, text: string];

function cleanDocuments(papers: readonly Paper[], { layoutOf }: Rendering): NamedText[] {
  const counts = new Map<string, number>();
  return papers.map((paper) => {
    const count = (counts.get(paper.kind) ?? 0) + 1;
    counts.set(paper.kind, count);
    return [`${paper.kind}_${count}`, print(paper, layoutOf(paper.kind))];
  });
}

const asScan = (text: string, position: number): NamedText => [`scan_${String(position + 1).padStart(2, "0")}`, text];

/** The packet's texts by relative path. */
export function renderPacket(household: Household, rendering: Rendering): Map<string, string> {
  const cast = new Cast(household, rendering.year, rendering.random);
  const papers = papersOf(household, cast);
  const documents = rendering.messy
    ? messyDocuments(papers, cast, rendering.layoutOf).map(asScan)
    : cleanDocuments(papers, rendering);
  return new Map([
    ["instructions.txt", instructions(household, cast)],
    ["meta.json", metaJson(household, cast, rendering.wide ?? false)],
    ...documents.map(([name, text]): NamedText => [`documents/${name}.txt`, text]),
  ]);
}
