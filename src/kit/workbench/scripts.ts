import { type Files, loadScripts } from "../../sandbox/index.js";

let scripts: Files | undefined;

/** One object for the life of the process, so that all sandboxes share one copy on disk. */
export function workbenchScripts(): Files {
  scripts ??= loadScripts("workbench");
  return scripts;
}
