import type { Environment, Labels, Task } from "../core/environment.js";
import type { Message } from "../runs/format.js";
import { promptMessages, toolMessage } from "../runs/rollout.js";
import { chatColumns, chatFields, PROMPT_COLUMN } from "./chat.js";
import type { Columns, Row } from "./parquet.js";

/** One kind of row that can be made for any task. */
interface Shape {
  columns(environment: Environment, example: Task): Columns;
  row(environment: Environment, id: string, index: number): Promise<Row>;
}

const labelColumns = (labels: Labels): Columns =>
  Object.fromEntries(
    Object.entries(labels).map(([name, value]) => [name, typeof value === "number" ? "integer" : "string"]),
  );

/** TRL reads `prompt` and passes the rest to the reward function. The last three columns are verl's. */
const task: Shape = {
  columns: (_, { labels }) => ({
    id: "string",
    prompt: PROMPT_COLUMN,
    ...labelColumns(labels),
    data_source: "string",
    reward_model: { style: "string", ground_truth: "string" },
    extra_info: { index: "integer" },
  }),
  async row(environment, id, index) {
    const { prompt, labels } = await environment.task(id);
    // No answer travels with a task: the id is all that the grader needs.
    const reward_model = { style: "rule", ground_truth: id };
    return { id, prompt, ...labels, data_source: environment.name, reward_model, extra_info: { index } };
  },
};

const solution: Shape = {
  columns: () => ({ id: "string", completion: "string" }),
  row: async (environment, id) => ({ id, completion: await environment.solve(id) }),
};

/** Really plays the oracle's moves, so that each tool result is one that an agent would get. */
async function playOracle(environment: Environment, id: string): Promise<Row> {
  const moves = await environment.policy("oracle")(id);
  const episode = await environment.start(id);
  try {
    const transcript: Message[] = promptMessages(episode.task);
    for (const [turn, move] of moves.entries()) {
      if ("reply" in move) {
        transcript.push({ role: "assistant", content: move.reply });
        continue;
      }
      const call = { id: `call_${turn}`, name: move.tool, arguments: JSON.stringify(move.input) };
      const step = await episode.call(move.tool, move.input);
      transcript.push({ role: "assistant", content: "", tool_calls: [call] }, toolMessage(call, step));
    }
    return chatFields(transcript, episode.tools);
  } finally {
    await episode.close();
  }
}

const chat: Shape = {
  columns: ({ agentic }) => ({ id: "string", ...chatColumns({ tools: agentic, reasoning: false }) }),
  async row(environment, id) {
    if (environment.agentic) return { id, ...(await playOracle(environment, id)) };
    const prompt = promptMessages(await environment.task(id));
    return { id, ...chatFields([...prompt, { role: "assistant", content: await environment.solve(id) }]) };
  },
};

export const SHAPES = { task, solution, chat } as const;
export type ShapeName = keyof typeof SHAPES;
