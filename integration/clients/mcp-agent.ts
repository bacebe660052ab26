import { Client, type Transport } from "@modelcontextprotocol/client";

/** The least that a coding agent does: reads the task, and lets a model use the tools. Returns the last score. */
export async function playOverMcp(transport: Transport, modelUrl: string): Promise<number> {
  const client = new Client({ name: "agent", version: "1" });
  await client.connect(transport);
  try {
    const tools = (await client.listTools()).tools.map(({ name, description, inputSchema }) => ({
      type: "function",
      function: { name, description, parameters: inputSchema },
    }));
    const task = await client.callTool({ name: "get_task" });
    const messages: object[] = [{ role: "user", content: task.content[0].text }];
    for (let score = 0; ; ) {
      const body = JSON.stringify({ model: "scripted", messages, tools });
      const { message } = (await (await fetch(`${modelUrl}/chat/completions`, { method: "POST", body })).json())
        .choices[0];
      if (!message.tool_calls?.length) return score;
      messages.push(message);
      for (const { id, function: call } of message.tool_calls) {
        const request = { name: call.name, arguments: JSON.parse(call.arguments) };
        const { content, _meta } = await client.callTool(request, { timeout: 300_000 });
        score = _meta.score;
        if (_meta.finished) return score;
        messages.push({ role: "tool", tool_call_id: id, content: content[0].text });
      }
    }
  } finally {
    await client.close();
  }
}
