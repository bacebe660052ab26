import type { Environment, Gate } from "../../core/environment.js";

export async function* gates(environment: Environment, _full: boolean): AsyncIterable<Gate> {
  const id = environment.select().idAt(0);
  const { reward } = await environment.grade(id, await environment.solve(id));
  yield { name: "oracle", passed: reward === 1, detail: `scores ${reward}` };
}
