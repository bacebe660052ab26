export type { Assignment, Case, Files, ForbiddenPackage, Nouns } from "./assignment.js";
export { readCompletion } from "./completion.js";
export { type EpisodeDetails, readDetails } from "./details.js";
export { startEpisode } from "./episode.js";
export { LIMITS } from "./limits.js";
export { gradeCompletion } from "./offline.js";
