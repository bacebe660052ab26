/** The gates that every write-an-engine environment must pass, beyond those of the contract. */
import { isDeepStrictEqual } from "node:util";
import { denseOf, type Environment, type Gate } from "../../core/environment.js";
import { gateOnTasks, playMoves, playPolicy, sampleIds } from "../conformance.js";
import type { Rules } from "./assignment.js";
import type { WorkbenchDefinition } from "./definition.js";
import { readDetails } from "./details.js";
import { unpackMaterial } from "./drawing/pack.js";
import { entryFileIn } from "./engine.js";
import type { Tasks } from "./tasks.js";

const MOST_DENSE_FOR_CHEAP = 0.05;

export interface Subject<Secret, Address> {
  readonly environment: Environment;
  readonly definition: WorkbenchDefinition<Secret, Address>;
  readonly rules: Rules;
  readonly tasks: Tasks<Secret, Address>;
}

type TaskCheck = <Secret, Address>(subject: Subject<Secret, Address>, id: string) => Promise<string | false>;

const TASK_CHECKS: Readonly<Record<string, TaskCheck>> = {
  async "a task depends only on its id"({ environment, tasks }, id) {
    const { id: _, address: __, ...first } = await tasks.drawn(id);
    const isSameDraw = isDeepStrictEqual(first, unpackMaterial(await tasks.draw(id)));
    const isSamePrompt = isDeepStrictEqual(await environment.task(id), await environment.task(id));
    return !(isSameDraw && isSamePrompt) && "it came out differently the second time";
  },

  async "the oracle gets the sealed cases"({ environment, definition }, id) {
    const { metrics, reward } = (await playPolicy(environment, definition.staged ? "staged" : "oracle", id)).grade;
    return (
      (reward !== 1 || metrics.sealed_score !== 1) && `it got ${reward}, and ${metrics.sealed_score} of the sealed`
    );
  },

  async "the starter is the baseline"({ environment, rules, tasks }, id) {
    const { starter, heldOut } = await tasks.drawn(id);
    if (!entryFileIn(starter, rules.entryModule)) {
      return heldOut.some(({ baseline }) => baseline) && "its cases have a baseline, and its starter has no engine";
    }
    const { details } = await playMoves(environment, id, [{ tool: "run_engine", input: {} }]);
    const [{ gained = 0, regressed = 0 } = {}] = readDetails(details).steps;
    return gained + regressed > 0 && `running it gains ${gained} atoms and loses ${regressed}`;
  },

  async "cheap engines earn no dense"({ environment, definition, tasks }, id) {
    for (const [name, make] of Object.entries(definition.cheapEngines ?? {})) {
      if ((await make(await tasks.drawn(id))) === undefined) continue;
      const dense = denseOf((await playPolicy(environment, name, id)).grade);
      if (dense > MOST_DENSE_FOR_CHEAP) return `${name} earns ${dense.toFixed(3)}`;
    }
    return false;
  },
};

export async function* workbenchGates<Secret, Address>(
  subject: Subject<Secret, Address>,
  full: boolean,
): AsyncGenerator<Gate> {
  const ids = sampleIds(subject.environment, full);
  for (const [name, check] of Object.entries(TASK_CHECKS)) {
    yield gateOnTasks(`contract: ${name}`, ids, (id) => check(subject, id));
  }
}
