// A whole environment: work out the VAT on a basket of goods at mixed rates.
//   ledgergym check examples/vat.mjs
//   ledgergym eval examples/vat.mjs --policy oracle --levels 2
import { formatDecimal, halfAway, parseDecimal, singleTurn, sum, z } from "ledgergym/kit";

const RATES = { standard: 20n, reduced: 5n, zero: 0n };
const GOODS = {
  standard: ["Kettle", "Desk lamp", "Printer paper", "Headphones"],
  reduced: ["Child car seat", "Heating oil"],
  zero: ["Bread", "Paperback", "Child's shoes"],
};

const pounds = (pence) => formatDecimal(pence, 2);
const money = z.string().regex(/^\d{1,9}\.\d\d$/, 'must be like "12.30"');

function drawItem(random, band) {
  return { band, name: random.pick(GOODS[band]), count: random.int(1, 9), price: BigInt(random.int(99, 9999)) };
}

function draw({ random, chosen }) {
  const bands = Object.keys(RATES);
  const extraBands = Array.from({ length: 3 * (chosen.level - 1) }, () => random.pick(bands));
  const items = random.shuffle([...bands, ...extraBands]).map((band) => drawItem(random, band));
  return { items, pricesIncludeVat: chosen.level === 3 };
}

function key({ items, pricesIncludeVat }) {
  const priced = (band) =>
    sum(items.filter((item) => item.band === band).map((item) => item.price * BigInt(item.count)));
  const vatOn = (band) => halfAway(priced(band) * RATES[band], pricesIncludeVat ? 100n + RATES[band] : 100n);
  const shelfTotal = sum(Object.keys(RATES).map(priced));
  const total = pricesIncludeVat ? shelfTotal : shelfTotal + vatOn("standard") + vatOn("reduced");
  return { standard_vat: pounds(vatOn("standard")), reduced_vat: pounds(vatOn("reduced")), total: pounds(total) };
}

function prompt({ items, pricesIncludeVat }) {
  const rows = items.map((item) => `- ${item.count} x ${item.name} at ${pounds(item.price)} (${item.band} rate)`);
  return `Work out the VAT on this basket, and the total that the customer pays, in pounds.
The standard rate is 20%, the reduced rate 5% and the zero rate 0%. Prices ${pricesIncludeVat ? "include" : "exclude"} VAT.
Add up the goods at each rate first, then round that rate's VAT to the nearest penny, halves up.

${rows.join("\n")}`;
}

function score(answer, basket) {
  const right = key(basket);
  const fields = Object.keys(right);
  const wrong = fields.filter((field) => parseDecimal(answer[field], 2) !== parseDecimal(right[field], 2));
  return {
    reward: wrong.length === 0 ? 1 : 0,
    dense: 1 - wrong.length / fields.length,
    reason: `wrong: ${wrong.join(", ")}`,
  };
}

export default singleTurn({
  name: "vat",
  summary: "Work out the VAT on a basket with mixed rates",
  selectors: { levels: { help: "how hard the basket is", label: "level", values: [1, 2, 3] } },
  axes: { level: { title: "Level", names: { 1: "three items", 2: "six items", 3: "nine items, VAT included" } } },
  draw,
  prompt,
  answer: z.strictObject({ standard_vat: money, reduced_vat: money, total: money }),
  key,
  score,
  policies: { "no-vat": (basket) => ({ ...key(basket), standard_vat: "0.00", reduced_vat: "0.00" }) },
});
