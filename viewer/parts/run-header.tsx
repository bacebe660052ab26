import type { RunStatus } from "../../src/view/api.js";
import { counted, dateAndTime, whole } from "../format.js";
import { link } from "../route.js";
import { Notice } from "./basics.js";

export function Activity({ status: { live, loading } }: { status: RunStatus }) {
  return (
    <>
      {live && <span class="badge live">live</span>}
      {loading && <span class="badge">reading the log…</span>}
    </>
  );
}

export function describeRun({ manifest: { env, env_version, tasks } }: RunStatus): string {
  const { split, variants = [] } = tasks?.selection ?? {};
  return [`${env} ${env_version}`, split, ...variants].filter(Boolean).join(" · ");
}

function RegradeNotices({ status: { regrade } }: { status: RunStatus }) {
  if (!regrade) return null;
  const { different, unchecked, problem } = regrade;
  return (
    <>
      {different > 0 && <Notice>Regrading changed {counted(different, "rollout")}. The new grades are shown.</Notice>}
      {unchecked > 0 && (
        <Notice>{`${whole(unchecked)} could not be regraded, and keep their logged scores: ${problem}`}</Notice>
      )}
    </>
  );
}

export function RunHeader({ status, page, error }: { status: RunStatus; page: string; error?: string }) {
  const { name, manifest, undiagnosed, warnings } = status;
  const tab = (target: "overview" | "rollouts", title: string) => (
    <a href={link(target, { run: name })} aria-current={page === target ? "page" : undefined}>
      {title}
    </a>
  );
  return (
    <>
      <div class="heading">
        <div>
          <h1>
            {manifest.player} <Activity status={status} />
            {undiagnosed > 0 && <span class="badge">diagnosing: {whole(undiagnosed)} to go</span>}
          </h1>
          <p class="note">
            {describeRun(status)} · {dateAndTime(manifest.created_at)}
          </p>
        </div>
        <nav class="tabs" aria-label="This run">
          {tab("overview", "Overview")}
          {tab("rollouts", "Rollouts")}
        </nav>
      </div>
      {[error, ...warnings].map((warning) => (
        <Notice>{warning}</Notice>
      ))}
      <RegradeNotices status={status} />
    </>
  );
}
