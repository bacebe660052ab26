import type { Environment, Labels, Task } from "../core/environment.js";
import type { Message } from "../runs/format.js";
import { promptMessages, toolMessage } from "../runs/rollout.js";
import { chatColumns, chatFields, chatMessage, hasParts, messageColumns } from "./chat.js";
import type { Columns, Row } from "./parquet.js";

/** What the first task shows of all the rest. */
export interface Example {
  readonly labels: Labels;
  /** Its prompt holds pictures or files. */
  readonly parts: boolean;
}

export const exampleOf = (task: Task): Example => ({ labels: task.labels, parts: hasParts(promptMessages(task)) });

/** One kind of row that can be made for any task. */
interface Shape {
  columns(environment: Environment, example: Example): Columns;
  row(environment: Environment, id: string, index: number, example: Example): Promise<Row>;
}

function labelType(value: string | number) {
  if (typeof value === "string") return "string";
  return Number.isInteger(value) ? "integer" : "float";
}

const labelColumns = (labels: Labels): Columns =>
  Object.fromEntries(Object.entries(labels).map(([name, value]) => [name, labelType(value)]));

/** verl's own loop has no episode, and would drop a picture that ours refuses. */
const agentName = ({ agentic }: Environment, parts: boolean): string =>
  agentic || parts ? "ledgergym_agent" : "single_turn_agent";

/** TRL reads `prompt` and passes the rest to the reward function. The last four columns are verl's. */
const task: Shape = {
  columns: (_, { labels, parts }) => ({
    id: "string",
    prompt: [messageColumns(parts)],
    ...labelColumns(labels),
    data_source: "string",
    reward_model: { style: "string", ground_truth: "string" },
    extra_info: { index: "integer" },
    agent_name: "string",
  }),
  async row(environment, id, index, { parts }) {
    const shown = await environment.task(id);
    const { labels } = shown;
    const prompt = promptMessages(shown).map((message) => chatMessage(message, parts));
    // No answer travels with a task: the id is all that the grader needs.
    const reward_model = { style: "rule", ground_truth: id };
    const agent_name = agentName(environment, parts);
    return { id, prompt, ...labels, data_source: environment.name, reward_model, extra_info: { index }, agent_name };
  },
};

const solution: Shape = {
  columns: () => ({ id: "string", completion: "string" }),
  row: async (environment, id) => ({ id, completion: await environment.solve(id) }),
};

/** Really plays the solution's moves, so that each tool result is one that an agent would get. */
async function playOracle(environment: Environment, id: string, parts: boolean): Promise<Row> {
  const moves = await (environment.stagedSolution ?? environment.policy("oracle"))(id);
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
      transcript.push({ role: "assistant", content: move.say ?? "", tool_calls: [call] }, toolMessage(call, step));
    }
    return chatFields(transcript, parts, episode.tools);
  } finally {
    await episode.close();
  }
}

const chat: Shape = {
  columns: ({ agentic }, { parts }) => ({ id: "string", ...chatColumns({ tools: agentic, reasoning: false, parts }) }),
  async row(environment, id, _, { parts }) {
    if (environment.agentic) return { id, ...(await playOracle(environment, id, parts)) };
    const prompt = promptMessages(await environment.task(id));
    return { id, ...chatFields([...prompt, { role: "assistant", content: await environment.solve(id) }], parts) };
  },
};

export const SHAPES = { task, solution, chat } as const;
export type ShapeName = keyof typeof SHAPES;
