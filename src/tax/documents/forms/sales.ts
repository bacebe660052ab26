import { type Form1099B, isDated, type Lot } from "../../household/index.js";
import type { Cast } from "../cast.js";
import { BLANK, type Field, type Paper, type Value } from "../paper.js";
import { BROKERS } from "./investments.js";

const TICKERS = ["XMPL", "SMPL", "FAKE", "MOCK", "NOTR", "DEMO", "FICT", "SPCM"];
const TERMS = { short: "Short-term", long: "Long-term" };

const COLUMNS = [
  "1a Description of property",
  "1b Date acquired",
  "1c Date sold or disposed",
  "1d Proceeds",
  "1e Cost or other basis",
  "1g Wash sale loss disallowed",
];
const RARE_COLUMNS = ["1f Accrued market discount", "2 Term", "3 Collectibles", "5 Noncovered security"];

const needsRareColumns = (lot: Lot): boolean =>
  !isDated(lot) || Boolean(lot.marketDiscount || lot.collectible || lot.noncovered);

/** That of a noncovered lot is like no other, because it ties the lot to the owner's record of its cost. */
function descriptionOf(lot: Lot, cast: Cast): string {
  const { random } = cast;
  const count = lot.noncovered ? cast.number(4) : random.int(5, 900);
  if (lot.collectible) return `${count} silver coins`;
  return `${count} ${lot.marketDiscount ? "bonds of" : "sh."} ${random.pick(TICKERS)}`;
}

function rowOf(lot: Lot, description: string, hasRareColumns: boolean): Value[] {
  const acquired = isDated(lot) ? { date: lot.acquired } : lot.acquired.toUpperCase();
  const row = [
    description,
    acquired,
    { date: lot.sold },
    lot.proceeds,
    lot.noncovered ? "" : lot.basis,
    lot.washSaleDisallowed,
  ];
  if (!hasRareColumns) return row;
  return [
    ...row,
    lot.marketDiscount ?? BLANK,
    lot.term ? TERMS[lot.term] : "",
    Boolean(lot.collectible),
    Boolean(lot.noncovered),
  ];
}

/** The form, and the basis of its noncovered lots. Box 2, the holding period, is left out where the dates give it. */
export function salePapers(form: Form1099B, cast: Cast): Paper[] {
  const parties = cast.parties(cast.firm(...BROKERS), form.owner);
  const lots = form.lots.map((lot) => ({ lot, description: descriptionOf(lot, cast) }));
  const hasRareColumns = form.lots.some(needsRareColumns);
  const allCovered: Field[] = [
    ["5", "Noncovered security", false],
    ["12", "Basis reported to IRS", true],
  ];
  const form1099B: Paper = {
    kind: "1099_b",
    title: "Form 1099-B Proceeds From Broker and Barter Exchange Transactions",
    year: cast.year,
    parties,
    fields: [["4", "Federal income tax withheld", form.federalWithheld], ...(hasRareColumns ? [] : allCovered)],
    table: {
      columns: hasRareColumns ? [...COLUMNS, ...RARE_COLUMNS] : COLUMNS,
      rows: lots.map(({ lot, description }) => rowOf(lot, description, hasRareColumns)),
    },
  };
  const rows = lots.filter(({ lot }) => lot.noncovered).map(({ lot, description }) => [description, lot.basis]);
  if (rows.length === 0) return [form1099B];
  const record: Paper = {
    kind: "basis_record",
    title: "Cost Basis Record for Noncovered Securities",
    year: cast.year,
    parties: cast.statement(form.owner),
    fields: [],
    table: { columns: ["Description of property", "Cost or other basis"], rows },
  };
  return [form1099B, record];
}
