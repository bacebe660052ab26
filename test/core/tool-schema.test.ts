import { expect, test } from "vitest";
import { publishedSchema } from "../../src/core/tool-schema.js";
import { environmentNames, loadEnvironment } from "../../src/environments/registry.js";

test("bounds and patterns go at every depth, while a parameter or a default of such a name stays", () => {
  const word = { type: "string", maxLength: 9000, pattern: "^\\w+$" };
  const options = { anyOf: [word, { type: "object", additionalProperties: word }], default: { maxLength: 1 } };
  const properties = { pattern: { type: "array", maxItems: 5000, items: word }, options };
  expect(publishedSchema({ type: "object", properties, required: ["pattern"], additionalProperties: false })).toEqual({
    type: "object",
    properties: {
      pattern: { type: "array", items: { type: "string" } },
      options: {
        anyOf: [{ type: "string" }, { type: "object", additionalProperties: { type: "string" } }],
        default: { maxLength: 1 },
      },
    },
    required: ["pattern"],
    additionalProperties: false,
  });
});

test.each(environmentNames)("%s publishes no bound and no pattern", async (name) => {
  const environment = await loadEnvironment(name);
  const episode = await environment.start(environment.select().idAt(0), { submitTool: true });
  await episode.close();
  expect(episode.tools).not.toEqual([]);
  expect(JSON.stringify(episode.tools)).not.toMatch(/"(m(in|ax)\w+|exclusiveM\w+)":\d|"pattern":"/);
});

test("a bound that is not published still holds", async () => {
  const environment = await loadEnvironment("tax1040");
  const episode = await environment.start(environment.select().idAt(0));
  const long = await episode.call("read", { file_path: "a".repeat(5000) });
  const odd = await episode.call("run_engine", { entry_function: "a b" });
  await episode.close();
  expect(long).toMatchObject({ isError: true, output: expect.stringContaining("4096") });
  expect(odd).toMatchObject({ isError: true, output: expect.stringContaining("entry_function") });
});
