import type { ComponentChildren } from "preact";
import type { Verdict } from "../../src/report/digest.js";

interface WithChildren {
  readonly children?: ComponentChildren;
}

export function Card({ title, note, children }: WithChildren & { title: string; note?: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {note && <p class="note">{note}</p>}
      </header>
      {children}
    </section>
  );
}

export function Notice({ children }: WithChildren) {
  return children ? (
    <p class="notice" role="status">
      {children}
    </p>
  ) : null;
}

/** Stands in for a page that has no answer yet. */
export const Waiting = ({ error }: { error?: string }) =>
  error ? <Notice>{error}</Notice> : <p class="empty">Loading…</p>;

export function Figure({ label, value, children }: WithChildren & { label: string; value: string }) {
  return (
    <div class="figure">
      <dt>{label}</dt>
      <dd class="value">{value}</dd>
      <dd class="note">{children}</dd>
    </div>
  );
}

function Heading({ column }: { column: string }) {
  const title = column.replace(/^>|\?$/g, "");
  const classes = `${column.startsWith(">") ? "number" : ""} ${column.endsWith("?") ? "extra" : ""}`;
  if (!title) return <td class={classes} />;
  return (
    <th scope="col" class={classes}>
      {title}
    </th>
  );
}

/** A heading that starts with ">" is set to the right, for numbers. One that ends in "?" goes on a narrow screen. */
export function Table({ columns, isLong, children }: WithChildren & { columns: readonly string[]; isLong?: boolean }) {
  return (
    <div class={isLong ? "scrolls long" : "scrolls"} tabIndex={isLong ? 0 : undefined}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <Heading column={column} />
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export const VerdictBadge = ({ verdict }: { verdict: Verdict }) => <span class={`badge ${verdict}`}>{verdict}</span>;
