import type { Labels } from "../../src/core/environment.js";
import { type Glossary, meaningOf } from "../../src/report/glossary.js";

/** A label's value or a rule, and after it what it stands for. */
export function Term(props: { glossary: Glossary; kind: string; value: string | number; href?: string }) {
  const { glossary, kind, value, href } = props;
  const meaning = meaningOf(glossary, kind, value);
  const term = (
    <>
      <span class="term">{value}</span> {meaning && <span class="note">{meaning}</span>}
    </>
  );
  return href ? <a href={href}>{term}</a> : term;
}

export function LabelChips({ labels, glossary = {} }: { labels: Labels; glossary?: Glossary }) {
  return (
    <span class="chips">
      {Object.entries(labels).map(([name, value]) => (
        <span class="chip">
          {name} <b>{value}</b> {meaningOf(glossary, name, value)}
        </span>
      ))}
    </span>
  );
}
