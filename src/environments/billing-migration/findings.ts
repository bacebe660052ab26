/** Which behaviours an engine has, judged where each fires alone: elsewhere, others would hide the answer. */
import { required } from "../../core/errors.js";
import type { Explanation, Finding } from "../../core/explanation.js";
import type { DrawnTask, EngineWork } from "../../kit/workbench/definition.js";
import type { HiddenBehaviour, Secret } from "./material.js";

function findingOf(
  { record, description, probes }: HiddenBehaviour,
  task: DrawnTask<Secret>,
  { wrong }: EngineWork,
): Finding {
  const invoices = probes.map(([account, invoice]) => {
    const { key, baseline } = required(
      task.heldOut.find(({ id }) => id === account),
      "probe",
    );
    const given = wrong[account]?.[invoice];
    const answer = given === undefined ? key[invoice] : given;
    return { path: `${account} ${invoice}`, answer, key: key[invoice], documented: baseline?.[invoice] };
  });
  const right = invoices.filter(({ answer, key }) => answer === key);
  // The right effect with a figure or a rounding wrong lands nearer than the policy does.
  const isNear = invoices.some(
    ({ answer, key, documented }) =>
      answer !== null && 2 * Math.abs(Number(answer) - Number(key)) <= Math.abs(Number(documented) - Number(key)),
  );
  const { path, answer, key } = required(
    invoices.find((invoice) => invoice.answer !== invoice.key) ?? right[0],
    "example",
  );
  return {
    kind: record.effect,
    description,
    status: right.length === invoices.length ? "found" : isNear ? "half_found" : "missed",
    evidence: { correct: right.length, total: invoices.length },
    example: { path, answer: answer === null ? null : String(answer), key: String(key) },
  };
}

export function explain(task: DrawnTask<Secret>, work: EngineWork): Partial<Explanation> {
  if (task.secret.length === 0) return {};
  const findings = task.secret
    .filter(({ probes }) => probes.length > 0)
    .map((behaviour) => findingOf(behaviour, task, work));
  const count = (status: Finding["status"]) => findings.filter((finding) => finding.status === status).length;
  const summary = `found ${count("found")} of ${findings.length} behaviours, half found ${count("half_found")}, missed ${count("missed")}`;
  return { findings, ...(work.wasGraded && { summary }) };
}
