/** `ledgergym/kit`: what an environment is built from. Everything exported here keeps working in later releases. */
export { z } from "zod";
export type { Content, Part } from "../core/content.js";
export type { Axis, Declarations, FlagContext, Limit, Selector } from "../core/declarations.js";
export type {
  CalcOptions,
  Environment,
  Gate,
  Grade,
  Labels,
  Move,
  PromptMessage,
  Selection,
  Split,
  TaskSet,
} from "../core/environment.js";
export { HostError, InputError } from "../core/errors.js";
export type { Explanation, FieldComparison, Finding, Mistake, Timeline } from "../core/explanation.js";
export { everyCase } from "../core/gate.js";
export { parseInput } from "../core/input.js";
export * from "../core/money.js";
export { Random } from "../core/random.js";
export { hiddenSeed } from "../core/secret.js";
export { inAnswerTags, PARSE_LIMITS, parseReply } from "./answer.js";
export { refuseOtherSelectors, type SelectorDefinition } from "./choices.js";
export { conformanceGates, gateOnTasks, playMoves, playPolicy } from "./conformance.js";
export type { Definition } from "./definition.js";
export { compareFields } from "./explain-fields.js";
export { filePart, picturePart, textPart } from "./parts.js";
export { gradeFrom, type Score } from "./score.js";
export {
  type Prompt,
  type PromptContext,
  type SingleTurnDefinition,
  type SingleTurnEnvironment,
  singleTurn,
} from "./single-turn.js";
export { countBelow, SPLITS, type TaskAddress, type TaskIds, wholeNumber } from "./task-ids.js";
export type { Case, Files, ForbiddenPackage, Nouns, Scoreboard } from "./workbench/assignment.js";
export type * from "./workbench/definition.js";
export type { WrongAtoms } from "./workbench/details.js";
export type { KeyType, Value, Values } from "./workbench/key-types.js";
export { LIMITS as SANDBOX_LIMITS, WORKBENCH_LIMITS } from "./workbench/limits.js";
export { engineMoves } from "./workbench/source.js";
export { workbench } from "./workbench/workbench.js";
