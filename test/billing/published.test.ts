import { describe, expect, test } from "vitest";
import { invoicesOf } from "../../src/billing/bill.js";
import { readScenario } from "../../src/billing/calc/calculate.js";
import { factsOf } from "../../src/billing/oracle/facts.js";
import { work } from "../../src/billing/oracle/oracle.js";
import { featuresOf } from "../../src/billing/presets/features.js";
import { EVIDENCE } from "../../src/billing/presets/warnings.js";
import { ORACLES } from "../../src/environments/proration-bench/gates/oracle-gates.js";
import { jsonLines, runCli } from "../support/cli.js";

// The expected numbers are the vendors' own; docs/proration-policies.md names the sources.

function scenario(prices: Record<string, string>, changes: object[], rest: object = {}, interval = "month") {
  return {
    currency: "USD",
    timezone: "UTC",
    anchor: "2023-04-01",
    plans: Object.entries(prices).map(([id, price]) => ({ id, interval, price })),
    start: { plan: Object.keys(prices)[0] },
    changes: changes.map((change, index) => ({ id: `c${index + 1}`, ...change })),
    ...rest,
  };
}

const LAGO_PRICES = { first: "10.00", second: "15.00", third: "19.00" };
const LAGO_UPGRADES = [
  { at: "2024-03-12T10:00:00Z", plan: "second" },
  { at: "2024-03-12T11:00:00Z", plan: "third" },
];

describe.each(Object.entries(ORACLES))("the %s oracle under the default rules", (_, oracle) => {
  const invoice = (input: object) => invoicesOf(oracle(readScenario(input)))[0];
  const periodAround = (anchor: string, date: string) =>
    invoice(scenario({ a: "10", b: "20" }, [{ at: `${date}T12:00:00Z`, plan: "b" }], { anchor })).period;

  test("Stripe: 10 to 20 at half period credits 5 and charges 10", () => {
    const { lines, net } = invoice(scenario({ a: "10", b: "20" }, [{ at: "2023-04-16T00:00:00Z", plan: "b" }]));
    expect([...lines.map(({ total }) => total), net]).toEqual(["-5.00", "10.00", "5.00"]);
  });

  test("Stripe: a 31 January anchor bills on 28 or 29 February, 31 March and 30 April", () => {
    expect(periodAround("2023-01-31", "2023-03-10")).toMatchObject({ start: "2023-02-28", end: "2023-03-31" });
    expect(periodAround("2024-01-31", "2024-03-10")).toMatchObject({ start: "2024-02-29", end: "2024-03-31" });
    expect(periodAround("2024-01-31", "2024-04-10")).toMatchObject({ start: "2024-03-31", end: "2024-04-30" });
  });

  test("Kill Bill: the billing day does not stick at 28", () => {
    expect(periodAround("2017-01-31", "2017-03-31")).toEqual({ start: "2017-03-31", end: "2017-04-30", days: 30 });
  });

  test("Lago: two upgrades in a day each credit the plan before", () => {
    const { lines } = invoice(scenario(LAGO_PRICES, LAGO_UPGRADES, { anchor: "2024-03-01", tax_percent: "25" }));
    expect([lines[0].total, lines[1].gross, lines[2].total, lines[3].gross]).toEqual([
      "-8.06",
      "9.68",
      "-12.10",
      "12.26",
    ]);
  });
});

describe("presets through calc", () => {
  const reproduced: { policy: string }[] = [];

  async function calc(...inputs) {
    reproduced.push(...inputs);
    const input = inputs.map((each) => JSON.stringify(each)).join("\n");
    const { code, stdout, stderr } = await runCli(["calc", "proration-bench", "-"], { input });
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    return jsonLines(stdout);
  }
  const column = (lines: Record<string, string>[], name: string) => lines.map((line) => line[name]);

  test("Stripe prorates by the second, and credits the current or the billed price", async () => {
    const bySecond = scenario({ a: "10.00", b: "32.52" }, [{ at: "2020-09-01T17:42:28Z", plan: "b" }], {
      anchor: "2020-08-06",
      anchor_time: "21:28:08",
      policy: "stripe",
    });
    const thereAndBack = [
      { at: "2023-04-11T00:00:00Z", plan: "b", prorate: false },
      { at: "2023-04-21T00:00:00Z", plan: "a" },
    ];
    const [invoice, statement, classic, flexible] = await calc(
      bySecond,
      { ...bySecond, statement: { periods: 2 } },
      scenario({ a: "10", b: "20" }, thereAndBack, { policy: "stripe" }),
      scenario({ a: "10", b: "20" }, thereAndBack, { policy: "stripe-flexible" }),
    );
    expect([invoice.changes[0].remaining_seconds, invoice.period.seconds]).toEqual([445_540, 2_678_400]);
    expect(column(invoice.lines, "total")).toEqual(["-1.66", "5.41"]);
    // Stripe's next invoice is the two prorations with the renewal.
    expect(Math.round(100 * (Number(invoice.net) + Number(statement.periods[1].net)))).toBe(3627);
    expect([...column(classic.lines, "total"), classic.net]).toEqual(["-6.67", "3.33", "-3.34"]);
    expect(flexible.net).toBe("0.00");
  });

  test.each(["stripe", "stripe-flexible"])("%s: half a period's upgrade, and a 31 January anchor", async (policy) => {
    const upgrade = (at: string, anchor: string) =>
      scenario({ a: "10", b: "20" }, [{ at, plan: "b" }], { anchor, policy });
    const [half, clamped] = await calc(
      upgrade("2023-04-16T00:00:00Z", "2023-04-01"),
      upgrade("2023-03-10T00:00:00Z", "2023-01-31"),
    );
    expect(column(half.lines, "total")).toEqual(["-5.00", "10.00"]);
    expect(clamped.period).toMatchObject({ start: "2023-02-28", end: "2023-03-31" });
  });

  test("Lago bills a start, a used cancellation day and repeated upgrades", async () => {
    const lago = { policy: "lago", start: null };
    const shortStay = [
      { at: "2024-05-20T10:00:00Z", plan: "a" },
      { at: "2024-06-20T10:00:00Z", cancel: true },
    ];
    const history = [{ at: "2024-03-05T10:00:00Z", plan: "first" }, ...LAGO_UPGRADES];
    const [quarter, calendar, anniversary] = await calc(
      scenario({ a: "910.00" }, shortStay, { ...lago, anchor: "2024-01-01" }, "quarter"),
      scenario(LAGO_PRICES, history, { ...lago, anchor: "2024-03-01", tax_percent: "25" }),
      scenario(LAGO_PRICES, history, { ...lago, anchor: "2024-03-05", tax_percent: "25" }),
    );
    const published = ({ lines }: { lines: Record<string, string>[] }) =>
      lines.map((line) => (line.type === "charge" ? line.gross : line.total));
    expect([quarter.period.days, quarter.net]).toEqual([91, "320.00"]);
    expect(published(calendar)).toEqual(["8.71", "-8.06", "9.68", "-12.10", "12.26"]);
    expect(published(anniversary)).toEqual(["10.00", "-9.68", "11.61", "-14.51", "14.71"]);
  });

  const startOn = (date: string, anchor: string, policy: string) =>
    scenario({ a: "30" }, [{ at: `${date}T00:00:00Z`, plan: "a" }], { anchor, policy, start: null });
  const share = ({ changes, period }: { changes: { remaining_days: number }[]; period: { days: number } }) =>
    `${changes[0].remaining_days}/${period.days}`;

  test("Kill Bill's fixed 30 days give 22/30 from the 23rd to the 15th in any month", async () => {
    const invoices = await calc(
      ...["2023-05-23", "2023-02-23"].map((date) => startOn(date, "2023-01-15", "killbill-fixed-30")),
    );
    expect(invoices.map(share)).toEqual(["22/30", "22/30"]);
  });

  test("Zuora's three day counts", async () => {
    const inputs = ["2021-01-27", "2021-02-27", "2020-02-01"].flatMap((date) =>
      ["zuora", "zuora-actual-360", "zuora-30-360"].map((preset) => startOn(date, "2020-01-01", preset)),
    );
    expect((await calc(...inputs)).map(share).join(" ")).toBe("5/31 5/30 4/30 2/28 2/30 4/30 29/29 29/30 30/30");
  });

  // Kill Bill's presets are held to its own generator, in integration/killbill.
  test.each(Object.entries(EVIDENCE).filter(([preset]) => !preset.startsWith("killbill")))(
    "%s claims only the features of the cases above",
    (preset, { shown }) => {
      const own = reproduced.filter(({ policy }) => policy === preset).map((input) => factsOf(readScenario(input)));
      expect(new Set(own.flatMap((facts) => [...featuresOf(facts, work(facts))]))).toEqual(new Set(shown));
    },
  );
});
