import { editionOf } from "../../../billing/rulebook/edition.js";
import type { PromptMessage } from "../../../core/environment.js";
import { formOf } from "../grading/answer-form.js";
import type { KeyedTask } from "../tasks/generate.js";
import { systemMessage } from "./system.js";
import { userMessage } from "./user.js";

export const promptOf = (task: KeyedTask, submitTool = false): PromptMessage<string>[] => [
  { role: "system", content: systemMessage(editionOf(task.scenario), formOf(task).job, submitTool) },
  { role: "user", content: userMessage(task) },
];
