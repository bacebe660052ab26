import { useLayoutEffect, useRef } from "preact/hooks";
import { type Digest, verdictOf } from "../../src/report/digest.js";
import { type Glossary, withMeaning } from "../../src/report/glossary.js";
import type { Answers, Params } from "../../src/view/api.js";
import { ORDERS } from "../../src/view/filters.js";
import { capitalised, decimal, whole } from "../format.js";
import { goTo, ROW_KEYS, useKeys, useRememberedRow } from "../keys.js";
import { Table, VerdictBadge, Waiting } from "../parts/basics.js";
import { Pager } from "../parts/pager.js";
import { RunHeader } from "../parts/run-header.js";
import { link } from "../route.js";
import { useAnswer } from "../source.js";

const filtered = (params: Params, change: Params): string =>
  link("rollouts", { ...params, page: undefined, ...change });

function Choice(props: { name: string; values: readonly string[]; params: Params; glossary: Glossary }) {
  const { name, values, params, glossary } = props;
  const chosen = params[name] ?? "";
  return (
    <select
      aria-label={name}
      class={chosen ? "active" : undefined}
      value={chosen}
      onChange={(event) => goTo(filtered(params, { [name]: event.currentTarget.value }))}
    >
      <option value="">{name === "sort" ? "log order" : `any ${name}`}</option>
      {[...new Set([...values, chosen])].filter(Boolean).map((value) => (
        <option value={value}>
          {/^\w$/.test(value) && `${name} `}
          {withMeaning(glossary, name, value)}
        </option>
      ))}
    </select>
  );
}

function Filters({ answer: { choices, status }, params }: { answer: Answers["rollouts"]; params: Params }) {
  const search = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => search.current?.focus() });
  // The address lags behind typing, so it fills the box only when the user is elsewhere.
  useLayoutEffect(() => {
    if (search.current && document.activeElement !== search.current) search.current.value = params.search ?? "";
  }, [params.search]);
  const useful = Object.entries(choices).filter(([name, values]) => values.length > 1 || params[name]);
  const isFiltered = Object.keys(params).some((name) => name !== "run" && name !== "page");
  return (
    <search class="filters">
      <input
        ref={search}
        type="search"
        aria-label="Search"
        placeholder="Search ids and diagnoses"
        onInput={(event) => location.replace(filtered(params, { search: event.currentTarget.value }))}
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
      />
      {useful.map(([name, values]) => (
        <Choice key={name} name={name} values={values} params={params} glossary={status.glossary} />
      ))}
      <Choice name="sort" values={[...ORDERS.keys()]} params={params} glossary={{}} />
      {isFiltered && <a href={link("rollouts", { run: params.run })}>Clear</a>}
    </search>
  );
}

function Row({ digest, labels, params }: { digest: Digest; labels: readonly string[]; params: Params }) {
  const { id, repeat, grade, diagnosis, error, tokens } = digest;
  const why = grade?.parse_failed ? grade.reason : diagnosis?.summary || grade?.reason;
  return (
    <tr class="opens">
      <th scope="row">
        <a
          class="row-link id"
          data-row={`${id}/${repeat}`}
          href={link("rollout", { ...params, id, repeat: String(repeat) })}
        >
          {id}
        </a>
        {repeat > 0 && <span class="note"> repeat {repeat}</span>}
      </th>
      {labels.map((label) => (
        <td class="extra">{digest.labels[label]}</td>
      ))}
      <td>
        <VerdictBadge verdict={verdictOf(digest)} />
      </td>
      <td class="number">{decimal(grade?.reward ?? null)}</td>
      <td class="why extra">{grade?.exact ? "" : (error ?? why)}</td>
      <td class="number note extra">{tokens.output > 0 ? whole(tokens.output) : "-"}</td>
    </tr>
  );
}

export function RolloutsPage({ params }: { params: Params }) {
  const { answer, error } = useAnswer("rollouts", params);
  useKeys({ ...ROW_KEYS, u: () => goTo(link("overview", { run: params.run })) });
  useRememberedRow(answer !== undefined);
  if (!answer) return <Waiting error={error} />;
  const { status, rows, choices } = answer;
  const labels = Object.keys(rows[0]?.labels ?? {}).filter((label) => choices[label]?.length !== 1);
  const labelColumns = labels.map((label) => `${capitalised(label)}?`);
  return (
    <>
      <RunHeader status={status} analysis={answer.analysis} page="rollouts" error={error} />
      <Filters answer={answer} params={params} />
      <div class="card flush">
        {rows.length === 0 ? (
          <p class="empty">{status.loading || status.undiagnosed > 0 ? "Still diagnosing…" : "No rollout matches."}</p>
        ) : (
          <Table columns={["Task", ...labelColumns, "Verdict", ">Reward", "Diagnosis?", ">Tokens out?"]}>
            {rows.map((digest) => (
              <Row key={`${digest.id}/${digest.repeat}`} digest={digest} labels={labels} params={params} />
            ))}
          </Table>
        )}
      </div>
      <Pager paged={answer} noun="rollout" linkTo={(page) => filtered(params, { page })} />
    </>
  );
}
