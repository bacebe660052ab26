// Keeps a command, a background process and a grader running, for a test to kill this process.
import { gradeCompletion, startEpisode } from "../../../dist/kit/workbench/index.js";

const sleep = process.argv[2];
const cases = [{ id: "only", group: "all", files: new Map([["input", ""]]), key: { answer: 1 } }];
const assignment = {
  mountPoint: "/srv/toy",
  files: new Map(),
  starter: new Map(),
  heldOut: cases,
  sealed: cases,
  entryModule: "engine",
  nouns: { case: "case", group: "group", field: "field", whole: "case" },
  forbidden: [],
  verify() {},
};

const episode = await startEpisode(assignment);
await Promise.all([
  episode.call("bash", { command: `(setsid ${sleep} &); ${sleep}` }),
  gradeCompletion(assignment, `import os\ndef solve(*_): os.system("${sleep}")`),
]);
