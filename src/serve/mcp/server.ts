import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type ContentBlock, ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server";
import { attachmentOf, type Part } from "../../core/content.js";
import type { PromptMessage } from "../../core/environment.js";
import { packageVersion } from "../../core/package.js";
import type { Attendance } from "../attendance.js";
import { standingOf } from "../payment.js";
import type { Session } from "../session.js";

/** Not every agent shows its model a server's prompts, or long instructions. All of them can call a tool. */
const GET_TASK: Tool = {
  name: "get_task",
  description: "Returns the task, with all of its rules. Call this first.",
  inputSchema: { type: "object", properties: {} },
  annotations: { readOnlyHint: true },
};

const TASK_PROMPT = { name: "task", description: "The task, with all of its rules" };

function blockOf(part: Part): ContentBlock {
  if (part.type === "text") return part;
  const { mediaType: mimeType, base64, filename } = attachmentOf(part);
  if (filename === undefined) return { type: "image", data: base64, mimeType };
  return {
    type: "resource",
    resource: { uri: `ledgergym:///${encodeURIComponent(filename)}`, mimeType, blob: base64 },
  };
}

/** MCP has no system message. Text that runs on is one block. */
function blocksOf(prompt: readonly PromptMessage[]): ContentBlock[] {
  const blocks: ContentBlock[] = [];
  const parts = prompt.flatMap(({ content }): readonly Part[] =>
    typeof content === "string" ? [{ type: "text", text: content }] : content,
  );
  for (const part of parts) {
    const last = blocks.at(-1);
    if (last?.type === "text" && part.type === "text") last.text += `\n\n${part.text}`;
    else blocks.push({ ...blockOf(part) });
  }
  return blocks;
}

/** An MCP view of one session. It keeps no state, so a transport may make one per request. */
export function mcpServer(session: Session, attendance: Attendance): Server {
  const { task, tools } = session;
  const server = new Server(
    { name: "ledgergym", version: packageVersion },
    {
      capabilities: { tools: {}, prompts: {} },
      instructions: `This server holds one ${session.options.environment.name} task. Call get_task, then solve it with these tools alone.`,
    },
  );
  attendance.listedTools(session);

  function readTask(): ContentBlock[] {
    attendance.readPrompt(session);
    return blocksOf(task.prompt);
  }

  server.setRequestHandler("prompts/list", () => ({ prompts: [TASK_PROMPT] }));
  server.setRequestHandler("prompts/get", ({ params }) => {
    if (params.name !== TASK_PROMPT.name) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `the only prompt is "${TASK_PROMPT.name}"`);
    }
    return { messages: readTask().map((content) => ({ role: "user" as const, content })) };
  });

  server.setRequestHandler("tools/list", () => ({
    tools: [
      GET_TASK,
      ...tools.map(({ name, description, input_schema }) => ({
        name,
        description,
        inputSchema: { ...input_schema, type: "object" as const },
      })),
    ],
  }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq: { signal } }) => {
    if (params.name === GET_TASK.name) return { content: readTask(), isError: false };
    attendance.attempted(session);
    const result = session.call(randomUUID(), params.name, params.arguments ?? {});
    void Promise.race([result, once(signal, "abort")])
      .catch(() => {})
      .then(session.attend());
    const { step, paid } = await result;
    const _meta = { ...standingOf(step), reward: paid, finished: step.finished };
    return { content: [{ type: "text", text: step.output }], isError: step.isError, _meta };
  });
  return server;
}
