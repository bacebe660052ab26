import type { IncomingMessage, ServerResponse } from "node:http";
import { header } from "../../http/messages.js";
import type { Catalog, Offering } from "../catalog.js";
import type { Metrics } from "../metrics.js";
import type { Settings } from "../options.js";
import type { Session } from "../session.js";
import type { Sessions } from "../sessions.js";

export interface Service {
  readonly settings: Settings;
  readonly catalog: Catalog;
  readonly sessions: Sessions;
  readonly metrics: Metrics;
}

export interface Exchange {
  readonly service: Service;
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  /** The first part of a path such as `/tax1040/tools`. */
  readonly prefix: string | undefined;
}

export interface Route {
  readonly methods: readonly string[];
  /** What it returns is sent as JSON. One that answers by itself returns nothing. */
  readonly handle: (exchange: Exchange) => unknown;
}

export type Routes = Readonly<Record<string, Route>>;

export const get = (handle: Route["handle"]): Route => ({ methods: ["GET"], handle });
export const post = (handle: Route["handle"]): Route => ({ methods: ["POST"], handle });

/** Counts the client as waiting for this session, until it has its reply or hangs up. */
export function attend({ response }: Exchange, session: Session): void {
  const leave = session.attend();
  if (response.destroyed) setImmediate(leave);
  else response.once("close", leave);
}

/** The `openreward` client uses bare paths, and names the environment in a header. */
export const offeringOf = ({ service, request, prefix }: Exchange, named = prefix): Offering =>
  service.catalog.find(named ?? header(request, "x-deployment"));
