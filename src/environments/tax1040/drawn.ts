/** What a drawn task keeps for its solution. */
import type { DrawnTask } from "../../kit/index.js";
import { linesOf, VALUES } from "../../tax/catalogue/index.js";
import { computeReturn } from "../../tax/return.js";
import type { Scope } from "../../tax/scope.js";
import { chapterName, type Packet } from "./corpus/draw.js";
import type { TaskSpec } from "./task-id.js";

export interface Secret {
  /** By chapter, in order: the lines that are zero on all of its returns, which a solution can leave out. */
  readonly idleLines: Readonly<Record<string, readonly string[]>>;
}

export type TaxTask = DrawnTask<Secret, TaskSpec>;

/** A line may be known by its number in this year or in the first, so both names must be idle. */
function idleLinesOf(visible: readonly Packet[], graded: readonly Packet[], scope: Scope): string[] {
  const lines = linesOf(scope);
  const returns = graded.map(({ household }) => computeReturn(household, scope.law, scope.arithmetic).lines);
  const busy = new Set<string>(VALUES.map(({ id }) => id).filter((id) => returns.some((each) => !each[id].isZero)));
  const inUse = lines.filter(({ id, baseId }) => busy.has(baseId) || visible.some(({ key }) => key[id]));
  for (const { id, baseId } of inUse) busy.add(id).add(baseId);
  return [...new Set([...VALUES, ...lines].map(({ id }) => id))].filter((id) => !busy.has(id));
}

export function secretOf(visible: readonly Packet[], graded: readonly Packet[], scope: Scope): Secret {
  const idleIn = (chapter: number) => {
    const isOwn = (packet: Packet) => packet.chapter === chapter;
    return [chapterName(chapter), idleLinesOf(visible.filter(isOwn), graded.filter(isOwn), scope)];
  };
  return { idleLines: Object.fromEntries([...new Set(graded.map(({ chapter }) => chapter))].map(idleIn)) };
}
