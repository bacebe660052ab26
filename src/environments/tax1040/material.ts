/** A task as the workbench takes it. */
import type { GivenCase, Material } from "../../kit/index.js";
import { buildCorpus } from "./corpus/build.js";
import { chapterName } from "./corpus/draw.js";
import { recipeOf, sealedSetOf } from "./corpus/recipe.js";
import type { PrintedPacket } from "./corpus/render.js";
import { HELD_OUT_LIST } from "./paths.js";
import type { TaskSpec } from "./task-id.js";

const caseOf = ({ id, chapter, files, key }: PrintedPacket): GivenCase => ({
  id,
  group: chapterName(chapter),
  files,
  key,
});

export function materialOf(spec: TaskSpec): Material {
  const { packets, shown } = buildCorpus(recipeOf(spec));
  const casesIn = (set: string) => packets.filter((packet) => packet.set === set).map(caseOf);
  const heldOut = casesIn(spec.split);
  return {
    files: shown,
    starter: { [HELD_OUT_LIST]: heldOut.map(({ id }) => `${id}\n`).join("") },
    heldOut,
    sealed: casesIn(sealedSetOf(spec.split)),
  };
}
