/** What `doctor` reports: which back end works here, and what to do about those that do not. */
import { availableParallelism, totalmem } from "node:os";
import { type Survey, surveyBackends } from "./choose.js";
import { dropsPrivileges } from "./host.js";
import type { Settings } from "./settings.js";

export interface Finding {
  readonly check: string;
  readonly status: "ok" | "warning" | "unavailable";
  readonly detail: string;
}

export interface Diagnosis {
  /** The back end that episodes would use. */
  readonly sandbox: string | null;
  readonly findings: readonly Finding[];
  readonly fixes: readonly string[];
}

const GIB = 2 ** 30;

/** Matched against "name: reason". */
const FIXES: readonly (readonly [symptom: RegExp, fix: string])[] = [
  [
    /^bubblewrap: .*(is not installed|cannot run)/,
    "Install bubblewrap, Python 3 and git: `sudo apt-get install bubblewrap python3 git`, or the same with dnf.",
  ],
  [
    /root lacks the capabilities/,
    "Run ledgergym as an ordinary user, which needs no capabilities: `--user 1000` in Docker, `runAsUser: 1000` in " +
      "Kubernetes. Or give root CHOWN, SETUID, SETGID and KILL.",
  ],
  [
    /^bubblewrap: .*(mount proc|ENOENT.*\/proc\/)/,
    "Parts of /proc are masked or missing, as in most containers, so the kernel will not give a sandbox its own. " +
      "In Docker add `--security-opt systempaths=unconfined`, and in Podman `--security-opt unmask=ALL`. In " +
      "Kubernetes set `procMount: Unmasked` in the securityContext, with `hostUsers: false`.",
  ],
  [
    /^bubblewrap: (?!.*mount proc).*(namespace|uid map|RTM_NEWADDR|Operation not permitted)/,
    "Allow user namespaces. On Ubuntu 24.04 and later: `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. " +
      "Elsewhere, `sysctl user.max_user_namespaces` must be above 0. Inside Docker, start the container with " +
      "`--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined`.",
  ],
  [
    /ignores the limit on processes/,
    "Give containers the pids cgroup. A rootless engine needs cgroups v2 for that, with the controller delegated.",
  ],
  [/WSL2/, "On Windows, install WSL2 and run ledgergym inside it."],
  [/^(docker|podman): \1 is not installed/, "To use containers, install Docker or Podman."],
  [/^docker: .*(daemon|docker API)/i, "Start Docker, and check that `docker ps` works for this user."],
  [/^(docker|podman): .*(not installed|no image)/, "Build the sandbox's image: `ledgergym doctor --build-image`."],
];

function fixesFor(failures: Survey["failures"]): string[] {
  const symptoms = failures.map(({ name, reason }) => `${name}: ${reason}`);
  return FIXES.filter(([symptom]) => symptoms.some((text) => symptom.test(text))).map(([, fix]) => fix);
}

function describeWorking({ backend, python }: NonNullable<Survey["working"]>): Finding[] {
  const user = backend.name === "bubblewrap" && dropsPrivileges() ? ", as nobody rather than root" : "";
  return [
    { check: backend.name, status: "ok", detail: `${backend.description}; a trial sandbox ran${user}` },
    ...backend.caveats.map((detail): Finding => ({ check: backend.name, status: "warning", detail })),
    { check: "in the sandbox", status: "ok", detail: `Python ${python}, Node, git, bash` },
  ];
}

export async function diagnose(settings: Settings): Promise<Diagnosis> {
  const { working, failures } = await surveyBackends(settings);
  const size = `${availableParallelism()} cores, ${Math.round(totalmem() / GIB)} GB`;
  const findings: Finding[] = [
    { check: "host", status: "ok", detail: `Node ${process.versions.node} on ${process.platform}, ${size}` },
    ...failures.map(({ name, reason }): Finding => ({ check: name, status: "unavailable", detail: reason })),
    ...(working ? describeWorking(working) : []),
  ];
  return { sandbox: working?.backend.name ?? null, findings, fixes: working ? [] : fixesFor(failures) };
}
