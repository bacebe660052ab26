import type { Gate } from "../../../core/environment.js";

const FAULTS_SHOWN = 3;

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** Passes when some cases were looked at and none has a fault, and then says what was `checked`. */
export function faultless(name: string, cases: number, faults: readonly string[], checked: string): Gate {
  if (cases === 0) return { name, passed: false, detail: "there was nothing to check" };
  if (faults.length === 0) return { name, passed: true, detail: checked };
  const more = faults.length > FAULTS_SHOWN ? ` (and ${faults.length - FAULTS_SHOWN} more)` : "";
  return { name, passed: false, detail: faults.slice(0, FAULTS_SHOWN).join("; ") + more };
}
