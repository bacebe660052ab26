import { expect, test } from "vitest";
import { mcpClient, serveToy, toyWhere } from "./support.js";

const environments = [
  toyWhere(({ call }) => ({ call: (...args) => call(...args).then((step) => ({ ...step, dense: step.score ** 2 })) })),
];

/** The same work twice, a call that grades nothing, the end, and a call after it. */
const CALLS = [
  ["reach", { points: 2 }],
  ["reach", { points: 2 }],
  ["look", {}],
  ["reach", { points: 4 }],
  ["look", {}],
] as const;

test.each([
  { reward: "dense", paid: [0.25, 0.25, 0.25, 1, 1] },
  { reward: "dense-delta", paid: [0.25, 0, null, 0.75, null] },
] as const)("$reward pays $paid, over ORS and over MCP", async ({ reward, paid }) => {
  const { open, server } = await serveToy({ environments, reward });
  const [session, client] = await Promise.all([open(), mcpClient(server.url)]);
  for (const [index, [name, input]] of CALLS.entries()) {
    const dense = index < 3 ? 0.25 : 1;
    expect((await session.call(name, input)).output).toMatchObject({ reward: paid[index], metadata: { dense } });
    expect((await client.callTool({ name, arguments: input }))._meta).toMatchObject({ reward: paid[index], dense });
  }
});

test("the name that TRL asks for when it has none means a lone environment", async () => {
  const { send } = await serveToy();
  expect((await send("/splits", undefined, { "x-deployment": "env" })).status).toBe(200);
});
