// Keeps a command, a background process and a grader running, for a test to kill this process.
import { workbench } from "../../../dist/kit/index.js";

const sleep = process.argv[2];
const cases = (id) => [{ id, files: { input: "" }, key: { answer: 1 } }];
const busy = workbench({
  name: "busy",
  keyType: "dollars",
  draw: () => ({ files: {}, heldOut: cases("held"), sealed: cases("sealed") }),
  prompt: () => "Wait.",
  oracle: () => "",
});

const id = busy.select().idAt(0);
const episode = await busy.start(id);
await Promise.all([
  episode.call("bash", { command: `(setsid ${sleep} &); ${sleep}` }),
  busy.grade(id, `import os\ndef solve(*_): os.system("${sleep}")`),
]);
