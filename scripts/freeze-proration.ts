// Rewrites the frozen test split. Only for a new VERSION: the tasks of a released one must never change.
import { writeFileSync } from "node:fs";
import { FROZEN_MANIFEST, FROZEN_TASKS, freeze } from "../src/environments/proration-bench/gates/frozen.js";
import { tasksOf } from "../src/environments/proration-bench/gates/gates.js";

const { file, manifest } = freeze(tasksOf({}), tasksOf({ variants: ["policies"] }));
writeFileSync(FROZEN_TASKS, file);
writeFileSync(FROZEN_MANIFEST, `${JSON.stringify(manifest, null, 2)}\n`);
