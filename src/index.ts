/** The library. Everything exported here keeps working in later releases; no other module can be imported. */

export type { Bill, Invoice, Statement } from "./billing/bill.js";
export type { BillingPolicy } from "./billing/billing-policy.js";
export type { Scenario } from "./billing/scenario.js";

import type { Content } from "./core/content.js";
import type * as Contract from "./core/environment.js";
import "./environments/released-options.js";

// Prompts are text unless a program says that it takes pictures and files too: `Task<Content>`.
export type Environment<Calculated extends object = object, Shown extends Content = string> = Contract.Environment<
  Calculated,
  Shown
>;
export type Episode<Shown extends Content = string> = Contract.Episode<Shown>;
export type PromptMessage<Shown extends Content = string> = Contract.PromptMessage<Shown>;
export type Task<Shown extends Content = string> = Contract.Task<Shown>;

export type { Content, Part } from "./core/content.js";
export type { Declarations } from "./core/declarations.js";
export type {
  EpisodeOptions,
  Gate,
  Grade,
  Labels,
  Move,
  Outcome,
  Policy,
  Selection,
  Split,
  Step,
  TaskSet,
  ToolSpec,
} from "./core/environment.js";
export { HostError, InputError } from "./core/errors.js";
export type { Explanation } from "./core/explanation.js";
export { environmentNames, loadEnvironment } from "./environments/registry.js";
export { type BestRolloutOptions, exportBestRollouts } from "./exports/best-rollouts.js";
export { type ExportOptions, exportSolutions, exportTasks } from "./exports/export.js";
export { type Report, type RunReport, reportRuns } from "./report/report.js";
export { type Calculation, calcFile } from "./rows/calc.js";
export { type GradedRow, gradeFile, gradeRow } from "./rows/grade.js";
export { type EvaluateOptions, type Evaluation, evaluate, type Progress } from "./runs/evaluate.js";
export type { Message, Rollout, RunManifest } from "./runs/format.js";
export { RunReader } from "./runs/reader.js";
export type { Scores, Summary } from "./runs/summary.js";
export type { ServeOptions } from "./serve/options.js";
export { type RunningServer, startServer } from "./serve/server.js";
export type { CalculatedReturn } from "./tax/calc.js";
export { startViewer, type Viewer, type ViewerOptions } from "./view/server.js";
