/** SPEC.md, from the grader's own catalogue, and the law that a variant hands over. */
import { assumptionsFor } from "../../../tax/assumptions.js";
import { messyRules, packetGuide } from "../../../tax/documents/index.js";
import { renderStatute } from "../../../tax/law/statute.js";
import { renderTables } from "../../../tax/law/tables.js";
import { LAW_2024 } from "../../../tax/law/y2024.js";
import { DEFAULT_SCOPE } from "../scope.js";
import { hasVariant, NAME, type Variant, VERSION } from "../task-id.js";
import { GRADABLE_LINES } from "./coverage.js";
import { actOf, arithmeticOf, type Recipe } from "./recipe.js";

const bullets = (sentences: readonly string[]): string => sentences.map((sentence) => `- ${sentence}`).join("\n");

function law(variants: readonly Variant[]): string {
  const published = `The published federal law, forms and instructions for tax year ${LAW_2024.year}`;
  if (hasVariant(variants, "reform")) {
    return `${published}, as amended by the fictitious Act in ACT.md. LAW.md has the figures before the Act. Both files lie beside this one, also while the engine is graded.`;
  }
  return hasVariant(variants, "open-book")
    ? `${published}. LAW.md has the year's tables and thresholds. It lies beside this file, also while the engine is graded.`
    : `${published}. You bring them: this file gives neither the tables nor the worksheets.`;
}

const ANSWER = `The engine returns a dictionary from line id to a number of dollars, such as \`{"1040.11": 52738.1, "1040.25a": 4870}\`.

${bullets([
  `A line id is FORM.LINE, in the numbering of the ${LAW_2024.year} forms.`,
  "Your value and the key are each rounded to whole dollars, half away from zero, and must then be equal.",
  "Only the lines that are graded on a packet are read. Others cost nothing, so return every line on every packet, zeros included.",
  "A graded line that is missing, or is not a finite number, is wrong.",
])}`;

const LINE_TABLE = `Below, "zero" means zero in whole dollars. Schedule A's lines are zero unless the household itemizes.

| Line | What it is | Graded |
|---|---|---|
${GRADABLE_LINES.map(({ id, label, gradedWhen }) => `| \`${id}\` | ${label} | ${gradedWhen} |`).join("\n")}`;

export function renderSpec(variants: readonly Variant[]): string {
  const sections = {
    Law: law(variants),
    Answer: ANSWER,
    Packets: packetGuide(DEFAULT_SCOPE),
    ...(hasVariant(variants, "messy") && { "Documents as clients bring them": bullets(messyRules(LAW_2024.year)) }),
    Arithmetic: bullets(arithmeticOf(variants).sentences),
    Assumptions: bullets(assumptionsFor(DEFAULT_SCOPE)),
    Lines: LINE_TABLE,
  };
  const heading = `# ${NAME} ${VERSION}: specification\n\nVariants: ${variants.join(", ") || "none"}\n`;
  return [heading, ...Object.entries(sections).map(([title, body]) => `## ${title}\n\n${body}\n`)].join("\n");
}

export function guidesOf(recipe: Recipe): Map<string, string> {
  const guides = new Map([["SPEC.md", renderSpec(recipe.variants)]]);
  if (hasVariant(recipe.variants, "open-book")) guides.set("LAW.md", renderTables({ law: LAW_2024, wide: false }));
  const act = actOf(recipe);
  if (act) guides.set("ACT.md", renderStatute(act, LAW_2024));
  return guides;
}
