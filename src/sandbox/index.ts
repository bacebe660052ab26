export { type SandboxLimits, WORKSPACE } from "./backend.js";
export { chooseBackend, START_WITHIN_MS } from "./choose.js";
export { loadScripts, type Mount, Sandbox, SandboxLost, SCRIPTS } from "./sandbox.js";
export type { Files } from "./staging.js";
