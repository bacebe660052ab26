import { EventEmitter, once } from "node:events";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { episodeLimits, type Limits } from "../../core/declarations.js";
import type { Environment } from "../../core/environment.js";
import type { Played } from "../../runs/format.js";
import { Attendance } from "../attendance.js";
import { LIMITS } from "../options.js";
import type { RewardMode } from "../payment.js";
import { RunLog } from "../run-log.js";
import { Session } from "../session.js";
import { Transcript } from "../transcript.js";
import { mcpServer } from "./server.js";
import { listenOnSocket } from "./socket.js";

export interface StdioEpisodeOptions {
  readonly environment: Environment;
  readonly taskId: string;
  readonly out: string;
  readonly player?: string;
  readonly limits?: Limits;
  /** What `_meta.reward` holds. */
  readonly reward: RewardMode;
  /** Listen here in place of standard input. The episode then counts even if no agent comes. */
  readonly socket?: string;
  /** Resolves when the agent has gone. */
  readonly stopped: Promise<unknown>;
}

/** The SDK keeps `onclose` for itself. A transport closes at the end of its input, or on a message past the limit. */
class ClosingTransport extends StdioServerTransport {
  readonly events = new EventEmitter();

  override async close(): Promise<void> {
    await super.close();
    this.events.emit("close");
  }
}

/** Plays one episode over standard input and output. Undefined if the agent never took up the task. */
export async function playOverStdio(options: StdioEpisodeOptions): Promise<Played["result"] | undefined> {
  const { environment, taskId, out, limits } = options;
  const episode = await environment.start(taskId, { submitTool: true, ...episodeLimits(limits) });
  try {
    const runLog = await RunLog.open(out, environment, { ...options, source: "mcp" });
    const attendance = new Attendance();
    const transcript = new Transcript(episode.task.prompt);
    let saved: Played["result"] | undefined;
    const session = new Session(episode, {
      environment,
      protocol: "mcp",
      reward: options.reward,
      // An agent that quits kills its servers within seconds.
      sealsEarly: true,
      transcript,
      onEnd(ended, result) {
        if (!attendance.counts(ended)) return;
        runLog.add({ task: episode.task, result, transcript: transcript.messages, startedAt: ended.startedAt });
        saved = result;
      },
    });
    attendance.listedTools(session);
    const newServer = () => mcpServer(session, attendance);
    const transport = new ClosingTransport(process.stdin, process.stdout, { maxBufferSize: LIMITS.bodyBytes });
    const { socket } = options;
    if (socket) attendance.attempted(session);
    const connection = socket ? await listenOnSocket(socket, newServer) : serveStdio(newServer, { transport });
    await Promise.race([options.stopped, once(transport.events, "close")]);
    const hurry = setTimeout(() => session.cutShort("the agent left"), LIMITS.desertionSeconds * 1000);
    await session.finish();
    clearTimeout(hurry);
    await connection.close();
    runLog.close();
    return saved;
  } finally {
    await episode.close();
  }
}
