import { z } from "zod";
import type { TaskSet, ToolSpec } from "../../core/environment.js";
import { readBody } from "../http.js";
import { get, offeringOf, post, type Routes } from "./route.js";

const splitBody = z.object({ split: z.string().max(100) });
const taskBody = splitBody.extend({ index: z.int() });
const rangeBody = splitBody.extend({ start: z.int().nullish(), stop: z.int().nullish() });

/** Clients spread each one into a constructor of exactly these three fields. */
export const toolList = (tools: readonly ToolSpec[]) => ({
  tools: tools.map(({ name, description, input_schema }) => ({ name, description, input_schema })),
});

/** As a Python slice: half-open, counted from the end when negative, and clamped. */
export function idsBetween(tasks: TaskSet, start: number, stop: number): string[] {
  const clamp = (index: number) => (index < 0 ? Math.max(0, tasks.size + index) : Math.min(index, tasks.size));
  const first = clamp(start);
  return Array.from({ length: Math.max(0, clamp(stop) - first) }, (_, step) => tasks.idAt(first + step));
}

const taskRange = post(async (exchange) => {
  const offering = offeringOf(exchange);
  const { split, start, stop } = await readBody(exchange.request, rangeBody);
  const tasks = offering.tasks(split);
  const ids = idsBetween(tasks, start ?? 0, stop ?? tasks.size);
  return { tasks: ids.map((id) => ({ id })), env_name: offering.environment.name };
});

export const discoveryRoutes: Routes = {
  list_environments: get(({ service }) => service.catalog.environments.map(({ name }) => name)),
  splits: get((exchange) => offeringOf(exchange).splits),
  tools: get(async (exchange) => toolList(await offeringOf(exchange).tools(exchange.service.settings.limits))),
  tasks: taskRange,
  task_range: taskRange,

  num_tasks: post(async (exchange) => {
    const offering = offeringOf(exchange);
    const { split } = await readBody(exchange.request, splitBody);
    return { num_tasks: offering.tasks(split).size };
  }),

  task: post(async (exchange) => {
    const offering = offeringOf(exchange);
    const { split, index } = await readBody(exchange.request, taskBody);
    return { task: { id: offering.idAt(split, index) }, env_name: offering.environment.name };
  }),

  /** Not part of ORS. */
  about: get((exchange) => {
    const { name, version, agentic } = offeringOf(exchange).environment;
    return { name, version, uses_tools: agentic };
  }),

  /** A route of the hosted platform, without which firehorse does not start. */
  "required-secrets": get(() => ({ secrets: [] })),
};
