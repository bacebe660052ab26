// Calls a JavaScript engine: requests on descriptor 3, replies on 4. The host trusts nothing that this process says.
import { readSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const ROOT = "/workspace/";
const MAX_FIELDS = 5000;
const MAX_REQUEST_BYTES = 65536;

function describe(error) {
  const [, file, line] = /\/workspace\/([^:\n]+):(\d+)/.exec(error?.stack) ?? [];
  return { error: [String(error?.name), "Error"], file, line: line && Number(line) };
}

// JSON turns NaN and the infinities into null.
function plain(value, longestText) {
  if (typeof value === "string" && value.length <= longestText) return value;
  return typeof value === "number" || typeof value === "bigint" ? Number(value) : null;
}

function summarise(result, longestText) {
  if (typeof result !== "object" || result === null || Array.isArray(result)) return { error: ["NotADict"] };
  const entries = result instanceof Map ? [...result] : Object.entries(result);
  if (entries.length > MAX_FIELDS) return { error: ["ResultTooLarge"] };
  return { values: Object.fromEntries(entries.map(([field, value]) => [field, plain(value, longestText)])) };
}

const reply = (tag, message) => writeFileSync(4, `\n${tag} ${message ? JSON.stringify(message) : ""}\n`);

/** The next request is sent only after the last reply, so one read holds one request. */
function* requests() {
  const buffer = Buffer.alloc(MAX_REQUEST_BYTES);
  for (let size = readSync(3, buffer); size > 0; size = readSync(3, buffer)) {
    yield JSON.parse(buffer.toString("utf8", 0, size));
  }
}

async function main(entryFile, name, longestText) {
  let solve;
  try {
    const engine = await import(pathToFileURL(ROOT + entryFile));
    solve = engine[name] ?? engine.default?.[name] ?? (engine.default?.name === name && engine.default);
  } catch (error) {
    return reply("load", describe(error));
  }
  if (typeof solve !== "function") return reply("load", { error: ["NoEntryFunction"] });
  reply("load");
  for (const [tag, id, folder] of requests()) {
    try {
      reply(tag, summarise(await solve(id, folder), Number(longestText)));
    } catch (error) {
      reply(tag, describe(error));
    }
  }
}

await main(...process.argv.splice(2));
process.exit();
