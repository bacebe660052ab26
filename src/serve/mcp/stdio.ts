import { once } from "node:events";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Environment } from "../../core/environment.js";
import type { Played } from "../../runs/format.js";
import { Attendance } from "../attendance.js";
import { RunLog } from "../run-log.js";
import { Session } from "../session.js";
import { Transcript } from "../transcript.js";
import { mcpServer } from "./server.js";

export interface StdioEpisodeOptions {
  readonly environment: Environment;
  readonly taskId: string;
  readonly out: string;
  readonly player?: string;
  readonly maxEngineRuns?: number;
  /** Resolves when the agent has gone. */
  readonly stopped: Promise<unknown>;
}

/** Plays one episode over standard input and output. Undefined if the agent never took up the task. */
export async function playOverStdio(options: StdioEpisodeOptions): Promise<Played["result"] | undefined> {
  const { environment, taskId, out, maxEngineRuns } = options;
  const episode = await environment.start(taskId, { submitTool: true, maxEngineRuns });
  try {
    const runLog = await RunLog.open(out, environment, { ...options, source: "mcp" });
    const attendance = new Attendance();
    const transcript = new Transcript(episode.task.prompt);
    let saved: Played["result"] | undefined;
    const session = new Session({
      environment,
      episode,
      protocol: "mcp",
      reward: "delta",
      transcript,
      onEnd(ended, result) {
        if (!attendance.counts(ended)) return;
        runLog.add({ task: episode.task, result, transcript: transcript.messages, startedAt: ended.startedAt });
        saved = result;
      },
    });
    attendance.listedTools(session);
    const connection = serveStdio(() => mcpServer(session, attendance));
    await Promise.race([options.stopped, once(process.stdin, "end")]);
    await session.finish();
    await connection.close();
    runLog.close();
    return saved;
  } finally {
    await episode.close();
  }
}
