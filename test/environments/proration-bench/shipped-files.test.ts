// The code produces these files. After a change that should alter them, `npx vitest run shipped-files -u` rewrites them.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { BUGS } from "../../../src/billing/bugs/catalogue.js";
import { scenarioSchema } from "../../../src/billing/calc/scenario-schema.js";
import { DEFAULT_EDITION } from "../../../src/billing/rulebook/edition.js";
import { renderRulebook } from "../../../src/billing/rulebook/rulebook.js";
import { packageFile } from "../../../src/core/package.js";
import { answerSchema } from "../../../src/environments/proration-bench/grading/answer-form.js";
import { userMessage } from "../../../src/environments/proration-bench/prompt/user.js";
import { workedReply } from "../../../src/environments/proration-bench/solution.js";
import { generate } from "../../../src/environments/proration-bench/tasks/generate.js";

const ships = (path: string, text: string) => expect(`${text}\n`).toMatchFileSnapshot(packageFile(path));

function shipsSchema(name: string, title: string, schema: z.ZodType) {
  const published = { title, ...z.toJSONSchema(schema, { io: "input" }) };
  return ships(`assets/proration/schemas/${name}.schema.json`, JSON.stringify(published, null, 2));
}

test("the scenario's JSON Schema is current", () => shipsSchema("scenario", "A scenario for calc", scenarioSchema));

test.each([
  ["calculation", "calculation", false, "families A, D, F and H"],
  ["review", "review", false, "families B, E and G"],
  ["reconciliation", "reconciliation", false, "family C"],
  ["statement", "calculation", true, "level 7"],
  ["statement-audit", "review", true, "level 8"],
] as const)("the JSON Schema of a %s is current", (name, job, statement, tasks) => {
  const forms = (["day", "second"] as const).map((timeUnit) => ({ job, statement, timeUnit, decimals: undefined }));
  return shipsSchema(name, `An answer for ${tasks}`, z.union(forms.map(answerSchema)));
});

test("the rulebook page is current", () =>
  ships(
    "docs/proration-rules.md",
    `${renderRulebook(DEFAULT_EDITION)}

## The ${BUGS.length} billing bugs

Reviews are built from these, and \`--policy bug:NAME\` plays one. The code produces this page, and every default
prompt holds the rulebook word for word. [Billing policies](proration-policies.md) alter it.

| Name | Rule | The system |
|---|---|---|
${BUGS.map(({ name, rule, effect }) => `| \`${name}\` | ${rule} | ${effect} |`).join("\n")}`,
  ));

test("the environment's page opens with a real task and its solution", () => {
  const page = readFileSync(packageFile("docs/proration-bench.md"), "utf8");
  const task = generate(/proration-bench\.v1\.train\.0\.\d+/.exec(page)[0]);
  for (const text of [userMessage(task), workedReply(task)]) expect(page).toContain(`\n${text}\n`);
});
