/** OpenEnv over plain HTTP. Its own server keeps no episode between requests; ours go by `episode_id`. */
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { declarationsOf } from "../../core/declarations.js";
import { InputError } from "../../core/errors.js";
import { HttpError, urlOf } from "../../http/messages.js";
import { readBody } from "../http.js";
import { attend, type Exchange, get, offeringOf, post, type Routes } from "../routes/route.js";
import type { Session } from "../session.js";
import { act, action, chosenTask, episodeId, firstObservation, resetRequest, stateOf } from "./episode.js";

/** The space keeps these apart from ORS session ids. */
const PREFIX = "openenv ";

const stepRequest = z.object({ action, episode_id: episodeId.nullish() });

/** A lone episode needs no name. */
function loneEpisode({ service }: Exchange): string | undefined {
  const running = service.sessions.runningOver("openenv-http");
  if (running.length > 1) throw new InputError("several episodes are open: give the episode_id that /reset returned");
  return running[0]?.slice(PREFIX.length);
}

async function sessionOf({ service }: Exchange, name: string | undefined): Promise<Session> {
  const session = name === undefined ? undefined : await service.sessions.find(PREFIX + name);
  if (!session) throw new HttpError(404, "there is no such episode: /reset starts one");
  return session;
}

const objectOf = (...keys: string[]) => ({
  type: "object",
  properties: Object.fromEntries(keys.map((key) => [key, {}])),
});

export const openEnvRoutes: Routes = {
  reset: post(async (exchange) => {
    const { sessions } = exchange.service;
    const offering = offeringOf(exchange);
    const request = await readBody(exchange.request, resetRequest);
    const taskId = chosenTask(offering, request);
    const name = request.episode_id ?? randomUUID();
    await sessions.finish(PREFIX + name);
    const session = await sessions.open(PREFIX + name, offering.environment, taskId, "openenv-http");
    return firstObservation(sessions, session, name);
  }),

  step: post(async (exchange) => {
    const request = await readBody(exchange.request, stepRequest);
    const session = await sessionOf(exchange, request.episode_id ?? loneEpisode(exchange));
    attend(exchange, session);
    return act(session, request.action);
  }),

  state: get(async (exchange) => {
    const name = urlOf(exchange.request).searchParams.get("episode_id") ?? loneEpisode(exchange);
    return stateOf(name, name === undefined ? undefined : await sessionOf(exchange, name));
  }),

  schema: get(() => ({
    action: z.toJSONSchema(action, { io: "input" }),
    observation: objectOf(
      "episode_id",
      "task_id",
      "prompt",
      "messages",
      "tools",
      "tool_name",
      "result",
      "error",
      "metadata",
    ),
    state: objectOf(...Object.keys(stateOf(undefined, undefined))),
  })),

  metadata: get((exchange) => {
    const { environment } = offeringOf(exchange);
    return { name: environment.name, description: declarationsOf(environment).summary, version: environment.version };
  }),
};
