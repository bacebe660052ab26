import type { Analysis } from "../../src/report/analysis.js";
import { cautionsOf } from "../../src/report/cautions.js";
import type { RunStatus } from "../../src/view/api.js";
import { dateAndTime, whole } from "../format.js";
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

/** The same notices as `report` gives. */
export function Cautions({ status, analysis, isNamed }: { status: RunStatus; analysis: Analysis; isNamed?: boolean }) {
  const { name, loading, live, regrade, warnings } = status;
  const cautions = [...warnings, ...(loading ? [] : cautionsOf(analysis, regrade))];
  const [commonest] = analysis.errors;
  return (
    <>
      {cautions.map((caution) => (
        <Notice>{isNamed ? `${name}: ${caution}` : caution}</Notice>
      ))}
      {live && isNamed && <Notice>{name} is still under way.</Notice>}
      {commonest && (
        <Notice>
          <a href={link("rollouts", { run: name, verdict: "unscored" })}>
            {whole(analysis.unscored)} unscored, most because: {commonest.error}
          </a>
        </Notice>
      )}
    </>
  );
}

export function RunHeader(props: { status: RunStatus; analysis: Analysis; page: string; error?: string }) {
  const { status, analysis, page, error } = props;
  const { name, manifest, undiagnosed } = status;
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
      <Notice>{error}</Notice>
      <Cautions status={status} analysis={analysis} />
    </>
  );
}
