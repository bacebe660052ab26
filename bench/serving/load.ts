/** An ORS load generator, and what a server costs as Linux counts it. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { packageFile } from "../../dist/core/package.js";

export const CLIENTS = 32;
const TICKS_PER_SECOND = 100;
const agent = new Agent({ keepAlive: true });

export function installClients(...sets: string[]): void {
  execFileSync(packageFile("integration/clients/install"), sets, { stdio: "inherit" });
}

export function send(url: string, sid: string, body?: object): Promise<string> {
  const headers = { "x-session-id": sid, "content-type": "application/json", accept: "text/event-stream" };
  return new Promise((resolve, reject) => {
    request(url, { agent, method: body ? "POST" : "GET", headers }, (response) => {
      const chunks: Buffer[] = [];
      response.on("data", (chunk) => chunks.push(chunk));
      response.on("end", () => {
        const text = Buffer.concat(chunks).toString();
        if (response.statusCode === 200) resolve(text);
        else reject(new Error(`${url}: ${response.statusCode} ${text}`));
      });
    })
      .on("error", reject)
      .end(body && JSON.stringify(body));
  });
}

/** Creates a session and its episode, and reads the prompt. */
export async function openEpisode(url: string, env: string, id: string) {
  const sid = /data: (\S+)/.exec(await send(`${url}/create_session`, "", {}))?.[1] ?? "";
  await send(`${url}/create`, sid, { env_name: env, task_spec: { id } });
  await send(`${url}/${env}/prompt`, sid);
  return {
    call: (name: string, input: object) => send(`${url}/${env}/call`, sid, { name, input }),
    ping: () => send(`${url}/ping`, sid, {}),
    remove: () => send(`${url}/delete`, sid, {}),
  };
}

export interface Solved {
  readonly id: string;
  readonly answer: string;
}

/** Five requests, and the answer must earn its 1. */
export async function playEpisode(url: string, env: string, { id, answer }: Solved): Promise<void> {
  const episode = await openEpisode(url, env, id);
  const result = await episode.call("submit", { answer });
  if (!/"reward":1(\.0)?,/.test(result)) throw new Error(`${id} did not score 1: ${result}`);
  await episode.remove();
}

export async function repeat(count: number, work: (index: number) => Promise<unknown>, clients = CLIENTS) {
  let next = 0;
  const client = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: clients }, client));
}

const procFile = (pid: number, name: string): string => readFileSync(`/proc/${pid}/${name}`, "utf8");

/** User and system time of all threads, and of the children that have ended. */
export function cpuSeconds(pid: number): number {
  const fields = procFile(pid, "stat").split(") ")[1].split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND;
}

export function memoryMib(pid: number, measure: "Rss" | "Pss" = "Rss"): number {
  return Number(new RegExp(`^${measure}: +(\\d+)`, "m").exec(procFile(pid, "smaps_rollup"))?.[1]) / 1024;
}

export function processTree(pid: number): number[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    procFile(pid, `task/${task}/children`).split(" "),
  );
  return [pid, ...children.filter(Boolean).flatMap((child) => processTree(Number(child)))];
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
