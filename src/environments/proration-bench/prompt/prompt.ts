import { policyCode } from "../../../billing/policy-code.js";
import { editionOf } from "../../../billing/rulebook/edition.js";
import { BoundedCache } from "../../../core/bounded-cache.js";
import type { PromptMessage } from "../../../kit/index.js";
import { formOf } from "../grading/answer-form.js";
import type { KeyedTask } from "../tasks/generate.js";
import { compactSystemMessage, policyPreamble } from "./compact.js";
import { systemMessage } from "./system.js";
import { userMessage } from "./user.js";

/** Enough for every family and level of several series. */
const systemMessages = new BoundedCache<string, string>(256);

function systemMessageOf(task: KeyedTask, submitTool: boolean): string {
  const { variants, family, level, scenario } = task;
  const isCompact = variants.includes("compact");
  const render = () =>
    isCompact ? compactSystemMessage(task, submitTool) : systemMessage(editionOf(scenario), formOf(task), submitTool);
  const hasOwnPolicy = variants.includes("policies");
  if (hasOwnPolicy && !isCompact) return render();
  const policy = !hasOwnPolicy && scenario.policy && policyCode(scenario.policy);
  return systemMessages.get(`${variants} ${policy} ${family} ${level} ${submitTool}`, render);
}

export const promptOf = (task: KeyedTask, submitTool = false): PromptMessage<string>[] => [
  { role: "system", content: systemMessageOf(task, submitTool) },
  { role: "user", content: policyPreamble(task) + userMessage(task) },
];
