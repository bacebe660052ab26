import type { Content } from "../core/content.js";
import type { Episode, Grade, Outcome, Step, Task, ToolSpec } from "../core/environment.js";
import { asReply } from "./answer.js";

const SUBMIT: ToolSpec = {
  name: "submit",
  description: "Submit your final answer. It is graded once, and that ends the task.",
  input_schema: {
    type: "object",
    properties: { answer: { type: "string", description: "The answer JSON, with or without its <answer> tags." } },
    required: ["answer"],
  },
};

/** One graded answer: the model's reply or, with `submitTool`, its first `submit`. */
export function startEpisode<Shown extends Content>(
  task: Task<Shown>,
  gradeReply: (reply: string) => Grade,
  submitTool: boolean,
): Episode<Shown> {
  let submission: { readonly completion: string; readonly grade: Grade } | undefined;
  let isOver = false;

  const refuse = (output: string): Step => {
    const { reward: score, dense } = submission?.grade ?? { reward: 0, dense: 0 };
    return { output, isError: true, reward: null, score, dense, finished: isOver, metadata: {} };
  };

  return {
    task,
    tools: submitTool ? [SUBMIT] : [],

    async call(tool, input) {
      if (isOver) return refuse("The task is finished: an answer is graded only once.");
      if (!submitTool) return refuse("This task has no tools: give the answer in your reply.");
      if (tool !== SUBMIT.name) return refuse("There is no such tool. The only one is submit.");
      const answer: unknown = typeof input === "object" && input !== null && Reflect.get(input, "answer");
      if (typeof answer !== "string")
        return refuse("Nothing was graded: `answer` must be a string that holds the JSON.");
      const completion = asReply(answer);
      const grade = gradeReply(completion);
      submission = { completion, grade };
      isOver = true;
      const { reward, dense, reason, metrics } = grade;
      const output = `Answer graded: ${reason ?? "exact"}. The task is finished.`;
      return { output, isError: false, reward, score: reward, dense, finished: true, metadata: metrics };
    },

    async finish(reply): Promise<Outcome> {
      if (!isOver && !submitTool && reply !== undefined) submission = { completion: reply, grade: gradeReply(reply) };
      isOver = true;
      return submission ?? { completion: null, grade: { ...gradeReply(""), reason: "no answer was submitted" } };
    },

    async close() {},
  };
}
