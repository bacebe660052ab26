/** The same facts as clients bring them. `messyRules` tells the reader how to get the clean papers back. */
import type { Random } from "../../core/random.js";
import { type Cast, PAYER_ROLES } from "./cast.js";
import { BROKERS } from "./forms/investments.js";
import type { Layout } from "./layouts.js";
import { print } from "./layouts.js";
import { irrelevantLetter } from "./letters.js";
import type { Field, Paper, Value } from "./paper.js";

const CHANCES = { consolidated: 0.7, corrected: 0.2, duplicate: 0.15, markedCopy: 0.5, priorYear: 0.4, letter: 0.5 };
const SECTION_BREAK = `\n${"~".repeat(30)} next section ${"~".repeat(30)}\n\n`;

const BROKERAGE_KINDS = ["1099_int", "1099_div", "1099_b"];
const W2C_BOXES = ["1", "2", "17"];
const isInformationReturn = ({ kind }: Paper): boolean => /^(w2|109\d|5498|k1)/.test(kind);

export const messyRules = (year: number): string[] => [
  "File names say nothing. A file holds one document, one letter or one consolidated statement.",
  "A document is identified by its title, its year and its number: the control, account, claim, receipt, ledger or " +
    "statement number, or on a Schedule K-1 the entity's employer identification number.",
  "Copies of one document count once, whatever their layout and whether or not they are marked DUPLICATE. " +
    "Documents with different numbers are different documents, even where their amounts are equal.",
  "A document marked CORRECTED replaces, in full, every unmarked or DUPLICATE copy of the same document.",
  "A Form W-2c amends the Form W-2 with the same control number. The boxes that it lists take their " +
    '"Correct information"; all other boxes stand.',
  "A consolidated statement holds a summary and then Forms 1099-INT, 1099-DIV or 1099-B for one account, parted by " +
    '"next section" lines. Each form counts as if it had come alone, and may be corrected or copied in another file. ' +
    "The summary only repeats them: ignore it.",
  `A document whose heading gives a year other than ${year} is ignored.`,
  'Letters (they have a "Re:" line and no boxes) are ignored, whatever amounts they name.',
];

/** Off by 4% to 30%, either way. */
function skewing(random: Random): (value: Value) => Value {
  const percent = BigInt(100 + random.pick([-1, 1]) * random.int(4, 30));
  return (value) => (typeof value === "bigint" ? (value * percent) / 100n : value);
}

const isFilledBox = ([box, , value]: Field): boolean => box !== "" && typeof value === "bigint" && value !== 0n;

function withSkewed(paper: Paper, wrong: readonly Field[], random: Random): Paper {
  const skew = skewing(random);
  const fields = paper.fields.map((field): Field => {
    const [box, label, value] = field;
    return wrong.includes(field) ? [box, label, skew(value)] : field;
  });
  return { ...paper, fields };
}

function correctedW2(paper: Paper, random: Random): [Paper, Paper] {
  const candidates = paper.fields.filter(([box]) => W2C_BOXES.includes(box));
  const wrong = random.sample(candidates.filter(isFilledBox), random.int(1, 2));
  const original = withSkewed(paper, wrong, random);
  const rows = paper.fields.flatMap((field, position) => {
    const [box, label, value] = field;
    return wrong.includes(field) ? [[box, label, original.fields[position]?.[2] ?? "", value]] : [];
  });
  const w2c: Paper = {
    kind: "w2c",
    title: "Form W-2c Corrected Wage and Tax Statement",
    year: paper.year,
    parties: paper.parties.map(([, label, value]) => ["", label, value]),
    fields: [],
    table: { columns: ["Box", "Description", "Previously reported", "Correct information"], rows },
  };
  return [original, w2c];
}

/** A first issue with wrong amounts, and the paper that puts it right. */
export function corrected(paper: Paper, random: Random): [original: Paper, correction: Paper] {
  if (paper.kind === "w2") return correctedW2(paper, random);
  const wrong = random.sample(paper.fields.filter(isFilledBox), random.int(1, 2));
  const original = withSkewed(paper, wrong, random);
  const correction = { ...paper, mark: "CORRECTED" };
  if (!paper.table) return [original, correction];
  const rows = paper.table.rows.map((row, position) => (position === 0 ? row.map(skewing(random)) : row));
  return [{ ...original, table: { ...paper.table, rows } }, correction];
}

/** Same issuer and number as this year's, so only the year tells them apart. */
function priorYear(papers: readonly Paper[], random: Random): Paper[] {
  const undated = papers.filter(({ kind }) => /^(w2|1099_(int|div|r|nec)|1098_e)$/.test(kind));
  return random
    .sample(undated, 1)
    .map((paper) => ({ ...withSkewed(paper, paper.fields, random), year: paper.year - 1 }));
}

const recipientOf = ({ parties }: Paper) => parties.find(([, label]) => label === `${PAYER_ROLES.recipient} name`)?.[2];

/** At most one form of each kind, all of one person, which a broker could have sent together. */
function oneAccount(papers: readonly Paper[]): Paper[] {
  const lead = papers.findLast(({ kind }) => BROKERAGE_KINDS.includes(kind));
  if (!lead) return [];
  const owned = papers.filter((paper) => recipientOf(paper) === recipientOf(lead));
  const forms = BROKERAGE_KINDS.flatMap((kind) => owned.find((paper) => paper.kind === kind) ?? []);
  return forms.length > 1 ? forms : [];
}

function summaryOf(sections: readonly Paper[], parties: readonly Field[], year: number): Paper {
  const fields = sections.flatMap(({ title, fields }) =>
    fields.filter(isFilledBox).map(([box, label, value]): Field => {
      return ["", `${title.split(" ")[1]} box ${box}, ${label}`, value];
    }),
  );
  return { kind: "consolidated", title: "Consolidated Brokerage Statement: Summary", year, parties, fields };
}

/** The texts of the client's files, in no order. */
export function messyDocuments(clean: readonly Paper[], cast: Cast, layoutOf: (kind: string) => Layout): string[] {
  const { random } = cast;
  const loose: Paper[] = random.chance(CHANCES.priorYear) ? priorYear(clean, random) : [];
  /** The paper as first issued. Its corrections and copies come loose. */
  const issue = (paper: Paper): Paper => {
    const hasAmounts = paper.table !== undefined || paper.fields.some(isFilledBox);
    const amended = isInformationReturn(paper) && hasAmounts && random.chance(CHANCES.corrected);
    const [original, ...corrections] = amended ? corrected(paper, random) : [paper];
    loose.push(...corrections);
    if (random.chance(CHANCES.duplicate)) {
      loose.push(random.chance(CHANCES.markedCopy) ? { ...original, mark: "DUPLICATE" } : original);
    }
    return original;
  };

  const texts: string[] = [];
  const account = random.chance(CHANCES.consolidated) ? oneAccount(clean) : [];
  if (account[0]) {
    const broker: Field = ["", `${PAYER_ROLES.issuer} name`, cast.firm(...BROKERS)];
    const parties = account[0].parties.with(0, broker);
    const sections = account.map((paper) => issue({ ...paper, parties }));
    const layout = layoutOf("consolidated");
    texts.push(
      [summaryOf(sections, parties, cast.year), ...sections].map((paper) => print(paper, layout)).join(SECTION_BREAK),
    );
  }
  const separate = clean.filter((paper) => !account.includes(paper)).map(issue);
  texts.push(...[...separate, ...loose].map((paper) => print(paper, layoutOf(paper.kind))));
  if (random.chance(CHANCES.letter)) texts.push(irrelevantLetter(cast));
  return random.shuffle(texts);
}
