/** A worked episode, in which each behaviour is added only after a tool has shown the accounts that witness it. */
import type { Move } from "../../core/environment.js";
import type { DrawnTask } from "../../kit/workbench/definition.js";
import type { HiddenBehaviour, Secret } from "./material.js";
import { Additions, coreEngine } from "./oracle.js";
import { ENGINE_FILE, HISTORY_FILE, MOUNT_POINT, readAsset } from "./paths.js";

/** With two calls for each stage and a run after every few, this keeps an episode within its turns. */
const MOST_STAGES = 20;
const STAGES_FOR_EACH_RUN = 4;
const WITNESSES_SHOWN = 3;
const COMPARE_FILE = "compare.py";

/** What level 1's first draft leaves for later. */
const USAGE_LINE = '        subtotal += sum(usage_charge(account, period, meter) for meter in CATALOGUE["meters"])\n';
const USAGE_LATER = "        # Usage comes next.\n";

const bash = (say: string, command: string): Move => ({ say, tool: "bash", input: { command } });
const run = (say: string): Move => ({ say, tool: "run_engine", input: {} });
const write = (say: string, file: string, content: string): Move => ({
  say,
  tool: "write",
  input: { file_path: `/workspace/${file}`, content },
});

function reading({ files }: DrawnTask<Secret>): Move[] {
  const documents = [...files.keys()].filter((path) => path.startsWith("documents/"));
  return [
    bash(
      "I will read the policy, the prices and one past account.",
      `cd ${MOUNT_POINT} && cat POLICY.md && tr -d ' \\n' < catalogue.json && echo && head -n 1 ${HISTORY_FILE}`,
    ),
    ...documents.map((path) =>
      bash(`Now ${path}, for leads that the history can confirm.`, `cat ${MOUNT_POINT}/${path}`),
    ),
    write("This script sets the engine's bills beside the real ones.", COMPARE_FILE, readAsset(COMPARE_FILE)),
  ];
}

function fromPolicy(): Move[] {
  const engine = readAsset("starter", ENGINE_FILE);
  return [
    write(
      "First the periods, subscriptions, changes, coupons, tax and credit.",
      ENGINE_FILE,
      engine.replace(USAGE_LINE, USAGE_LATER),
    ),
    run("The invoices without overage should be right already."),
    {
      say: "Now I add usage to the subtotal.",
      tool: "edit",
      input: { file_path: `/workspace/${ENGINE_FILE}`, old_string: USAGE_LATER, new_string: USAGE_LINE },
    },
    bash("Does that reproduce the history?", `python3 ${COMPARE_FILE}`),
    run("It does, so I run it."),
  ];
}

const shownOf = ({ witnesses }: HiddenBehaviour) => witnesses.slice(0, WITNESSES_SHOWN);

function conclusion(behaviour: HiddenBehaviour): string {
  const contrast = behaviour.nearMisses.length > 0 ? `, against ${behaviour.nearMisses.join(", ")}` : "";
  return `- ${shownOf(behaviour).join(", ")}${contrast}: ${behaviour.description}`;
}

function stage(behaviours: readonly HiddenBehaviour[], additions: Additions): Move[] {
  const groups = behaviours.map((behaviour) => [...shownOf(behaviour), ...behaviour.nearMisses].join(","));
  const code = behaviours.map(({ record }) => additions.for(record)).join("");
  const check = `python3 ${COMPARE_FILE} --brief ${behaviours.map((behaviour) => shownOf(behaviour).join(",")).join(" ")}`;
  return [
    bash(
      "Next, accounts that are wrong in the same way, beside ones that are nearly like them.",
      `python3 ${COMPARE_FILE} ${groups.join(" ")}`,
    ),
    bash(
      `This is what they suggest, and I will add it and check it.\n${behaviours.map(conclusion).join("\n")}`,
      `cat >> ${ENGINE_FILE} <<'END'\n${code}END\n${check}`,
    ),
  ];
}

export function stagedSolution(task: DrawnTask<Secret>): Move[] {
  const { secret } = task;
  if (secret.length === 0) return [...reading(task), ...fromPolicy()];
  const moves = [
    ...reading(task),
    write(
      "I will rewrite the engine so that each figure passes through a named step, where a behaviour can be added.",
      ENGINE_FILE,
      coreEngine(),
    ),
    bash("How much of the history does the documented policy explain?", `python3 ${COMPARE_FILE}`),
  ];
  const additions = new Additions();
  const size = Math.ceil(secret.length / MOST_STAGES);
  for (let done = 0, stages = 1; done < secret.length; done += size, stages++) {
    moves.push(...stage(secret.slice(done, done + size), additions));
    if (done + size >= secret.length) moves.push(run("That is all that I can find, so I run it."));
    else if (size === 1 || stages % STAGES_FOR_EACH_RUN === 0) moves.push(run("I will see what that gains."));
  }
  return moves;
}
