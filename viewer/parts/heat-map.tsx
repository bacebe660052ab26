import type { GridCell } from "../../src/report/analysis.js";
import { naturalOrder } from "../../src/report/collections.js";
import { axisTitle, type Glossary, meaningOf } from "../../src/report/glossary.js";
import { capitalised, counted, percent, range, wholePercent } from "../format.js";
import { link } from "../route.js";
import { Term } from "./terms.js";

interface Props {
  readonly run: string;
  /** Of the rows, and of the columns. */
  readonly axes: readonly string[];
  readonly glossary: Glossary;
}

function Cell({ run, axes, glossary, cell }: Props & { cell?: GridCell }) {
  if (!cell || cell.exact_rate === null) return <td class="blank" />;
  const { exact_rate, exact_interval, scored } = cell;
  const detail = `${percent(exact_rate)} exact of ${counted(scored, "rollout")} (${range(exact_interval, percent)})`;
  const place = axes.map((axis) => `${axisTitle(glossary, axis).toLowerCase()} ${cell[axis]}`).join(", ");
  return (
    <td>
      <a
        href={link("rollouts", { run, ...Object.fromEntries(axes.map((axis) => [axis, cell[axis]])) })}
        style={{ "--heat": exact_rate }}
        title={detail}
        aria-label={`${capitalised(place)}: ${detail}`}
      >
        {wholePercent(exact_rate)}
        <small>{scored}</small>
      </a>
    </td>
  );
}

export function HeatMap({ cells, ...props }: Props & { cells: readonly GridCell[] }) {
  const { axes, glossary } = props;
  const [down = "", across = ""] = axes;
  const valuesOf = (axis: string) => [...new Set<string>(cells.map((cell) => cell[axis]))].sort(naturalOrder);
  const columns = valuesOf(across);
  return (
    <table class="heat">
      <thead>
        <tr>
          <td />
          {columns.map((column) => (
            <th scope="col" title={meaningOf(glossary, across, column)}>
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {valuesOf(down).map((row) => (
          <tr>
            <th scope="row">
              <Term glossary={glossary} kind={down} value={row} />
            </th>
            {columns.map((column) => (
              <Cell {...props} cell={cells.find((cell) => cell[down] === row && cell[across] === column)} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
