// A whole write-an-engine environment: a carrier has changed its tariff, and the pricing engine must follow.
//   ledgergym check examples/postage.mjs
//   ledgergym eval examples/postage.mjs --policy oracle --num-tasks 2
import { workbench } from "ledgergym/kit";

const OLD_TARIFF = { base: 400, perKilo: 90, heavyFrom: 20_000, heavyFee: 0, abroadPercent: 50 };

const drawTariff = (random) => ({
  ...OLD_TARIFF,
  heavyFrom: 1000 * random.int(8, 25),
  heavyFee: 25 * random.int(4, 40),
  abroadPercent: random.int(55, 95),
});

const describe = (tariff) => `# Tariff, in cents
- A parcel costs ${tariff.base}, and ${tariff.perKilo} for each kilogram or part of one.
- One of ${tariff.heavyFrom} grams or more costs a further ${tariff.heavyFee}. The sum so far is its \`postage\`.
- Going abroad adds ${tariff.abroadPercent}% of the postage, rounded down. That gives its \`total\`.
`;

function price({ grams, abroad }, tariff) {
  const heavyFee = grams >= tariff.heavyFrom ? tariff.heavyFee : 0;
  const postage = tariff.base + tariff.perKilo * Math.ceil(grams / 1000) + heavyFee;
  return { postage, total: postage + (abroad ? Math.floor((postage * tariff.abroadPercent) / 100) : 0) };
}

const engineFor = (tariff) => `import json


def solve(parcel_id, parcel_dir):
    with open(parcel_dir + "/parcel.json") as file:
        parcel = json.load(file)
    postage = ${tariff.base} + ${tariff.perKilo} * ((parcel["grams"] + 999) // 1000)
    if parcel["grams"] >= ${tariff.heavyFrom}:
        postage += ${tariff.heavyFee}
    surcharge = postage * ${tariff.abroadPercent} // 100 if parcel["abroad"] else 0
    return {"postage": postage, "total": postage + surcharge}
`;

function drawParcels(random, prefix, count, tariff) {
  return Array.from({ length: count }, (_, index) => {
    const parcel = { grams: random.int(50, 30_000), abroad: index % 2 === 1 };
    return {
      id: `${prefix}${index}`,
      group: parcel.abroad ? "abroad" : "home",
      files: { "parcel.json": JSON.stringify(parcel) },
      key: price(parcel, tariff),
    };
  });
}

function draw({ random }) {
  const tariff = drawTariff(random);
  return {
    files: { "TARIFF.md": describe(tariff), "example/parcel.json": '{"grams": 1250, "abroad": true}' },
    starter: { "engine.py": engineFor(OLD_TARIFF) },
    heldOut: drawParcels(random, "parcel", 40, tariff),
    sealed: drawParcels(random, "sealed", 20, tariff),
    secret: tariff,
  };
}

export default workbench({
  name: "postage",
  summary: "Bring a parcel-pricing engine up to a new tariff",
  module: import.meta.url,
  nouns: { case: "parcel", group: "destination", field: "amount" },
  keyType: "cents",
  cpuSeconds: 10,
  draw,
  prompt: () => "engine.py prices parcels under last year's tariff. Bring it up to /srv/task/TARIFF.md.",
  oracle: ({ secret }) => engineFor(secret),
  cheapEngines: { "no-surcharge": () => engineFor({ ...OLD_TARIFF, abroadPercent: 0 }) },
});
