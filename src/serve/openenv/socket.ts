/** OpenEnv over a WebSocket, which is all that its own client speaks. A connection plays one episode at a time. */
import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { parseInput } from "../../core/input.js";
import { asHttpError, HttpError } from "../../http/messages.js";
import type { Offering } from "../catalog.js";
import { LIMITS } from "../options.js";
import type { Session } from "../session.js";
import type { Sessions } from "../sessions.js";
import { act, action, chosenTask, firstObservation, resetRequest, stateOf } from "./episode.js";

const sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: LIMITS.bodyBytes });

const envelope = z.object({ type: z.string().max(100), data: z.unknown().default({}) });

/** By HTTP status. */
const ERROR_CODES: Readonly<Record<number, string>> = {
  400: "VALIDATION_ERROR",
  404: "SESSION_ERROR",
  405: "UNKNOWN_TYPE",
  422: "INVALID_JSON",
  429: "CAPACITY_REACHED",
  503: "CAPACITY_REACHED",
};

function readMessage(text: string): z.infer<typeof envelope> {
  try {
    return parseInput(envelope, JSON.parse(text));
  } catch (error) {
    throw error instanceof InputError ? error : new HttpError(422, "the message is not valid JSON");
  }
}

class Connection {
  readonly #id = `socket ${randomUUID()}`;
  #episodeId: string | undefined;
  #queue: Promise<void> = Promise.resolve();
  #waiting = 0;
  #saidGoodbye = false;
  #isClosed = false;

  constructor(
    private readonly socket: WebSocket,
    private readonly sessions: Sessions,
    private readonly offering: Offering,
  ) {
    socket.on("message", (data) => void this.#receive(String(data)));
    // Finding a session counts as a sign of life.
    socket.on("ping", () => sessions.find(this.#id));
    socket.on("error", () => socket.terminate());
    socket.on("close", () => void this.#leave());
  }

  async #receive(text: string): Promise<void> {
    if (this.#waiting >= LIMITS.calls) return this.socket.close(1008, "too many messages are waiting");
    const read = Promise.resolve(text).then(readMessage);
    this.#waiting += 1;
    this.#queue = this.#queue.then(() => this.#reply(read));
    // Heard out of turn, as the client hangs up straight after it.
    if ((await read.catch(() => undefined))?.type !== "close") return;
    this.#saidGoodbye = true;
    this.socket.close();
  }

  async #reply(read: Promise<z.infer<typeof envelope>>): Promise<void> {
    try {
      const message = await read;
      if (message.type !== "close" && !this.#isClosed) this.socket.send(JSON.stringify(await this.#answer(message)));
    } catch (error) {
      const { status, message } = asHttpError(error);
      const data = { message, code: ERROR_CODES[status] ?? "EXECUTION_ERROR" };
      this.socket.send(JSON.stringify({ type: "error", data }));
    }
    this.#waiting -= 1;
  }

  async #answer({ type, data }: z.infer<typeof envelope>): Promise<object> {
    if (type === "reset") return { type: "observation", data: await this.#reset(parseInput(resetRequest, data)) };
    const session = await this.sessions.find(this.#id);
    if (type === "state") return { type: "state", data: stateOf(this.#episodeId, session) };
    if (type !== "step") throw new HttpError(405, `send reset, step, state or close, not "${type}"`);
    if (!session) throw new HttpError(404, "there is no episode: reset starts one");
    return { type: "observation", data: await this.#step(session, parseInput(action, data)) };
  }

  async #reset(request: z.infer<typeof resetRequest>) {
    const taskId = chosenTask(this.offering, request);
    await this.sessions.finish(this.#id);
    const session = await this.sessions.open(this.#id, this.offering.environment, taskId, "openenv-socket");
    this.#episodeId = request.episode_id ?? randomUUID();
    const observation = firstObservation(this.sessions, session, this.#episodeId);
    // No model has seen a task that was ready only after its client had gone.
    if (this.#isClosed) await this.#abandon(session);
    return observation;
  }

  async #step(session: Session, chosen: z.infer<typeof action>) {
    const leave = session.attend();
    this.socket.once("close", leave);
    try {
      return await act(session, chosen);
    } finally {
      this.socket.off("close", leave);
      if (!this.#isClosed) leave();
    }
  }

  async #leave(): Promise<void> {
    this.#isClosed = true;
    const session = this.sessions.find(this.#id);
    if (session === undefined || session instanceof Promise) return;
    await (this.#saidGoodbye ? this.sessions.finish(this.#id) : this.#abandon(session));
  }

  async #abandon(session: Session): Promise<void> {
    this.sessions.forget(this.#id);
    await session.abandon("the client's connection was lost");
  }
}

export function acceptSocket(
  request: IncomingMessage,
  stream: Duplex,
  head: Buffer,
  sessions: Sessions,
  offering: Offering,
): void {
  sockets.handleUpgrade(request, stream, head, (socket) => void new Connection(socket, sessions, offering));
}
