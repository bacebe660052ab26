/** A task's containers. All start with the sandbox's own recipe, so that they share its layers and programs. */
import { readFileSync } from "node:fs";
import { packageFile } from "../../core/package.js";
import { COMMAND, UNPACKED } from "./archive.js";

export const ARCHIVE = "ledgergym.tgz";
export const SIDECAR = "ledgergym";
/** assets/harbor's scripts name these too. */
export const SOCKET = "/run/ledgergym/socket";
export const ANSWER_FILE = "/workspace/answer.txt";
export const EPISODE_LOG = "/episode/rollouts.jsonl";

function dockerfile(baseImage: string | undefined, ...steps: string[]): string {
  const recipe = readFileSync(packageFile("assets/sandbox/Containerfile"), "utf8").replace(/^#.*\n/gm, "");
  const based = baseImage ? recipe.replace(/^ARG BASE=.*/m, () => `ARG BASE=${baseImage}`) : recipe;
  return [based, ...steps, ""].join("\n");
}

const ADD_LEDGERGYM = [
  `ADD ${ARCHIVE} ${UNPACKED}/`,
  `RUN chmod +x ${UNPACKED}/${COMMAND} && ln -s ${UNPACKED}/${COMMAND} /usr/local/bin/ledgergym`,
];
const ADD_BUBBLEWRAP =
  "RUN apt-get update && apt-get install --yes --no-install-recommends bubblewrap && rm -rf /var/lib/apt/lists/*";

/** Holds nothing of ledgergym's but what `steps` copy in. */
export const agentImage = (base: string | undefined, steps: readonly string[]): string =>
  dockerfile(base, ...steps, "WORKDIR /workspace");

export const verifierImage = (base: string | undefined, { grades }: { readonly grades: boolean }): string =>
  dockerfile(base, ...(grades ? ADD_LEDGERGYM : []), "COPY test.sh verify.py task.json /tests/");

export const sidecarImage = (base: string | undefined): string =>
  dockerfile(base, ADD_BUBBLEWRAP, ...ADD_LEDGERGYM, "COPY ledgergym-episode /usr/local/bin/");

/** JSON is YAML. The sidecar has no network, and the agent reaches only its socket. */
export function composeFile(env: string, id: string, secrets: readonly string[]): string {
  const sidecar = {
    build: { context: `./${SIDECAR}` },
    command: ["ledgergym-episode", "play", env, id].map((word) => word.replaceAll("$", "$$$$")),
    environment: ["LEDGERGYM_SANDBOX=bubblewrap", ...secrets.map((name) => `${name}=\${${name}}`)],
    network_mode: "none",
    // bubblewrap makes namespaces, and mounts a /proc in them.
    security_opt: ["seccomp=unconfined", "apparmor=unconfined", "systempaths=unconfined"],
    volumes: ["socket:/run/ledgergym"],
  };
  const main = { depends_on: [SIDECAR], volumes: ["socket:/run/ledgergym:ro"] };
  return `${JSON.stringify({ services: { main, [SIDECAR]: sidecar }, volumes: { socket: {} } }, null, 2)}\n`;
}
