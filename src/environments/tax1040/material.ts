/** A task as the workbench takes it. */
import type { GivenCase, Material } from "../../kit/index.js";
import { cheapAnswers } from "./cheap-answers.js";
import { buildCorpus } from "./corpus/build.js";
import { chapterName } from "./corpus/draw.js";
import { recipeOf, scopeIn, sealedSetOf, VISIBLE } from "./corpus/recipe.js";
import type { PrintedPacket } from "./corpus/render.js";
import { type Secret, secretOf } from "./drawn.js";
import { HELD_OUT_LIST } from "./paths.js";
import { publishedScope } from "./scope.js";
import { hasVariant, type TaskSpec } from "./task-id.js";

const caseOf = ({ id, chapter, files, key }: PrintedPacket): GivenCase => ({
  id,
  group: chapterName(chapter),
  files,
  key,
});

export function materialOf(spec: TaskSpec): Material<Secret> {
  const recipe = recipeOf(spec);
  const { packets, shown } = buildCorpus(recipe);
  const inSet = (name: string) => packets.filter(({ set }) => set === name);
  const [heldOut, sealed] = [inSet(spec.split), inSet(sealedSetOf(spec.split))];
  const [published, hasAct] = [publishedScope(spec), hasVariant(spec.variants, "reform")];
  return {
    files: shown,
    starter: { [HELD_OUT_LIST]: heldOut.map(({ id }) => `${id}\n`).join("") },
    heldOut: heldOut.map((packet) => ({ ...caseOf(packet), cheap: cheapAnswers(packet, published, hasAct) })),
    sealed: sealed.map(caseOf),
    secret: secretOf(inSet(VISIBLE), [...heldOut, ...sealed], scopeIn(recipe)),
  };
}
