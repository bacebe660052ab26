/** The part of the workbench that needs a sandbox. */
export { readDetails } from "./details.js";
export { startEpisode } from "./episode.js";
export { explainByAtoms, workOf } from "./explain.js";
export { LIMITS } from "./limits.js";
export { gradeCompletion } from "./offline.js";
