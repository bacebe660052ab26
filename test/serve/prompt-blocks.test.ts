import { expect, test } from "vitest";
import { partOf } from "../../src/core/content.js";
import { mcpClient, serveToy, toyWhere } from "./support.js";

const content = [
  { type: "text", text: "Read these." } as const,
  partOf({ mediaType: "image/png", base64: "UE5H" }),
  partOf({ mediaType: "application/pdf", base64: "UERG", filename: "w 2.pdf" }),
];
const environments = [
  toyWhere(({ task }) => ({ task: { ...task, prompt: [task.prompt[0], { role: "user", content }] } })),
];

test("pictures and files reach an ORS client", async () => {
  const session = await (await serveToy({ environments })).open();
  const blocks = [
    { type: "text", text: "Read these.", detail: null },
    { type: "image", data: "UE5H", mimeType: "image/png", detail: null },
    { type: "image", data: "UERG", mimeType: "application/pdf", detail: { filename: "w 2.pdf" } },
  ];
  expect((await (await session.send("/prompt")).json()).slice(1)).toEqual(blocks);
  expect((await (await session.send("/messages")).json())[1].blocks).toEqual(blocks);
});

test("and an MCP client, by the tool and by the prompt", async () => {
  const client = await mcpClient((await serveToy({ environments })).server.url);
  const blocks = [
    { type: "text", text: "Rules.\n\nRead these." },
    { type: "image", data: "UE5H", mimeType: "image/png" },
    { type: "resource", resource: { uri: "ledgergym:///w%202.pdf", mimeType: "application/pdf", blob: "UERG" } },
  ];
  expect((await client.callTool({ name: "get_task" })).content).toEqual(blocks);
  expect((await client.getPrompt({ name: "task" })).messages.map(({ content }) => content)).toEqual(blocks);
});
