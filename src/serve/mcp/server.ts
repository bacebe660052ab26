import { randomUUID } from "node:crypto";
import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server";
import { packageVersion } from "../../core/package.js";
import type { Attendance } from "../attendance.js";
import type { Session } from "../session.js";

/** Not every agent shows its model a server's prompts, or long instructions. All of them can call a tool. */
const GET_TASK: Tool = {
  name: "get_task",
  description: "Returns the task, with all of its rules. Call this first.",
  inputSchema: { type: "object", properties: {} },
  annotations: { readOnlyHint: true },
};

const TASK_PROMPT = { name: "task", description: "The task, with all of its rules" };

const textResult = (text: string, isError = false): CallToolResult => ({ content: [{ type: "text", text }], isError });

/** An MCP view of one session. It keeps no state, so a transport may make one per request. */
export function mcpServer(session: Session, attendance: Attendance): Server {
  const { task, tools } = session.episode;
  const server = new Server(
    { name: "ledgergym", version: packageVersion },
    {
      capabilities: { tools: {}, prompts: {} },
      instructions: `This server holds one ${session.environment.name} task. Call get_task, then solve it with these tools alone.`,
    },
  );
  attendance.listedTools(session);

  function readTask(): string {
    attendance.readPrompt(session);
    return task.prompt.map(({ content }) => content).join("\n\n");
  }

  server.setRequestHandler("prompts/list", () => ({ prompts: [TASK_PROMPT] }));
  server.setRequestHandler("prompts/get", ({ params }) => {
    if (params.name !== TASK_PROMPT.name) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `the only prompt is "${TASK_PROMPT.name}"`);
    }
    return { messages: [{ role: "user", content: { type: "text", text: readTask() } }] };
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
  server.setRequestHandler("tools/call", async ({ params }) => {
    if (params.name === GET_TASK.name) return textResult(readTask());
    attendance.attempted(session);
    const { step } = await session.call(randomUUID(), params.name, params.arguments ?? {});
    const { reward, score, finished, metadata } = step;
    return { ...textResult(step.output, step.isError), _meta: { ...metadata, reward, score, finished } };
  });
  return server;
}
