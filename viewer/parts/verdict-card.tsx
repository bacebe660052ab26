import { denseOf } from "../../src/core/environment.js";
import type { Explanation } from "../../src/core/explanation.js";
import { groupBy } from "../../src/report/collections.js";
import { type Digest, verdictOf } from "../../src/report/digest.js";
import { counted, decimal, signed, whole } from "../format.js";
import { VerdictBadge } from "./basics.js";

export function VerdictCard({ digest, explanation }: { digest: Digest; explanation?: Explanation | null }) {
  const { grade, error, truncation, end_reason, retries = 0, notices = 0 } = digest;
  const diagnosis = explanation ?? digest.diagnosis;
  const accounts = [...groupBy(diagnosis?.mistakes ?? [], ({ alternative }) => String(alternative)).values()];
  const facts = [
    grade?.reason !== diagnosis?.summary && grade?.reason,
    truncation && `Cut short by the limit ${truncation}.`,
    diagnosis?.sealed && `Sealed score ${decimal(diagnosis.sealed.score)}, gap ${signed(diagnosis.sealed.gap)}.`,
    accounts.length > 1 && `${accounts.length} accounts give this answer equally well.`,
    grade && denseOf(grade) !== grade.reward && `Dense ${decimal(denseOf(grade))}.`,
    retries + notices > 0 && `Ended (${end_reason}) after ${counted(notices, "notice")}; retries: ${whole(retries)}.`,
    !grade && "Not the model's fault, so it does not count.",
  ];
  return (
    <section class={`card verdict ${verdictOf(digest)}`} aria-label="Verdict">
      <div class="score">
        <span class="value">{decimal(grade?.reward ?? null)}</span>
        <VerdictBadge verdict={verdictOf(digest)} />
      </div>
      <div>
        <h2>{error ?? diagnosis?.summary}</h2>
        {facts.filter(Boolean).map((fact) => (
          <p class="note">{fact}</p>
        ))}
        <span class="chips">
          {Object.entries(grade?.checks ?? {}).map(([name, passed]) => (
            <span class={passed ? "chip passed" : "chip failed"}>
              {passed ? "✓" : "✕"} {name.replace(/^check_/, "").replaceAll("_", " ")}
            </span>
          ))}
        </span>
      </div>
    </section>
  );
}
