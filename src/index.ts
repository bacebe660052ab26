/** The library. Everything exported here keeps working in later releases; no other module can be imported. */

export type { Bill, Invoice, Statement } from "./billing/bill.js";
export type { BillingPolicy } from "./billing/billing-policy.js";
export type { Scenario } from "./billing/scenario.js";
export type {
  Environment,
  Episode,
  EpisodeOptions,
  Gate,
  Grade,
  Labels,
  Move,
  Outcome,
  Policy,
  PromptMessage,
  Selection,
  Split,
  Step,
  Task,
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
