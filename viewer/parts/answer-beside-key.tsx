import { useState } from "preact/hooks";
import type { FieldComparison } from "../../src/core/explanation.js";
import { counted, whole } from "../format.js";
import { Card, Table } from "./basics.js";

/** A longer table opens with its differences alone. */
const MOST_IN_FULL = 24;
const MOST_ROWS = 500;

/** An amount stays on one line. Other text may break anywhere, so that the key always has room. */
function Value({ text }: { text: string | null }) {
  if (text === null) return <i class="note">absent</i>;
  return <span class={/^[-\d.,]{1,16}$/.test(text) ? "amount" : undefined}>{text}</span>;
}

interface Props {
  readonly fields: readonly FieldComparison[];
  readonly firstWrong?: string;
  /** An episode has thousands of values, so it lists only some of its root causes. */
  readonly isSample: boolean;
}

export function AnswerBesideKey({ fields, firstWrong, isSample }: Props) {
  const different = fields.filter(({ answer, key }) => answer !== key);
  const canNarrow = different.length > 0 && different.length < fields.length;
  const [showsAll, setShowsAll] = useState(!canNarrow || fields.length <= MOST_IN_FULL);
  const shown = showsAll ? fields : different;
  const note = (
    <>
      {different.length > 0 ? counted(different.length, isSample ? "example" : "difference") : "No difference"}
      {canNarrow && (
        <label>
          <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} /> show all{" "}
          {whole(fields.length)}
        </label>
      )}
    </>
  );
  return (
    <Card title="Answer and key" note={note}>
      <div class="fields">
        <Table columns={["Field", "Answer", "Key"]} isLong>
          {shown.slice(0, MOST_ROWS).map(({ path, answer, key }) => (
            <tr class={answer === key ? undefined : "differs"}>
              <th scope="row">
                {path.split(/(?=\.)/).flatMap((part) => [part, <wbr />])}{" "}
                {path === firstWrong && <span class="badge wrong">first</span>}
              </th>
              <td>
                {answer === key ? (
                  <Value text={answer} />
                ) : (
                  <del>
                    <Value text={answer} />
                  </del>
                )}
              </td>
              <td>
                {answer === key ? (
                  <Value text={key} />
                ) : (
                  <ins>
                    <Value text={key} />
                  </ins>
                )}
              </td>
            </tr>
          ))}
        </Table>
      </div>
      {shown.length > MOST_ROWS && <p class="note">And {whole(shown.length - MOST_ROWS)} more.</p>}
    </Card>
  );
}
