import type { GridCell } from "../../src/report/analysis.js";
import { naturalOrder } from "../../src/report/collections.js";
import { type Glossary, meaningOf } from "../../src/report/glossary.js";
import { along, counted, percent, range } from "../format.js";
import { link } from "../route.js";
import { Term } from "./terms.js";

/** From here up, a cell is strong enough to need the opposite ink. */
const STRONG = 0.6;

function Cell({ run, cell }: { run: string; cell?: GridCell }) {
  if (!cell || cell.exact_rate === null) return <td class="blank" />;
  const { family, level, exact_rate, exact_interval, scored } = cell;
  const detail = `${percent(exact_rate)} exact of ${counted(scored, "rollout")} (${range(exact_interval, percent)})`;
  return (
    <td>
      <a
        href={link("rollouts", { run, family, level })}
        class={exact_rate >= STRONG ? "strong" : undefined}
        style={{ "--heat": along(exact_rate) }}
        title={detail}
        aria-label={`Family ${family}, level ${level}: ${detail}`}
      >
        {Math.round(100 * exact_rate)}
        <small>{scored}</small>
      </a>
    </td>
  );
}

export function HeatMap({ run, cells, glossary }: { run: string; cells: readonly GridCell[]; glossary: Glossary }) {
  const valuesOf = (label: "family" | "level") => [...new Set(cells.map((cell) => cell[label]))].sort(naturalOrder);
  const levels = valuesOf("level");
  return (
    <table class="heat">
      <thead>
        <tr>
          <td />
          {levels.map((level) => (
            <th scope="col" title={meaningOf(glossary, "level", level)}>
              L{level}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {valuesOf("family").map((family) => (
          <tr>
            <th scope="row">
              <Term glossary={glossary} kind="family" value={family} />
            </th>
            {levels.map((level) => (
              <Cell run={run} cell={cells.find((cell) => cell.family === family && cell.level === level)} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
