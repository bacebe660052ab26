/** Engines that infer nothing about the task's own company. */
import type { BehaviourRecord } from "../../../billing/legacy/behaviour.js";
import { required } from "../../../core/errors.js";
import type { Secret } from "../material.js";
import { oracleEngine } from "../oracle.js";
import { ENGINE_FILE, readAsset } from "../paths.js";

const COMMONEST = 3;

/** Bills as the history billed the most similar account, and where there is none, as the starter does if there is one. */
export const lookupEngine = (hasStarter: boolean): string => `${readAsset("starter", ENGINE_FILE)}

def keys(account):
    """What each invoice is looked up by: the country, and what the policy would bill."""
    documented = bill(account)
    if "sum" in HISTORY[0]["billed"]:
        return [(account["country"], tuple(documented), index) for index in range(len(documented))]
    return [(account["country"], total if HAS_STARTER else (account["plan"], account["seats"])) for total in documented]


HAS_STARTER = ${hasStarter ? "True" : "False"}
HISTORY = [json.loads(line) for line in open("/srv/billing/history.jsonl")]
TABLE = {}
for past in HISTORY:
    billed = past["billed"].get("totals")
    if billed is None:
        billed = bill(past)
        billed[-1] += past["billed"]["sum"] - sum(billed)
    TABLE.update(zip(keys(past), billed))


def solve(account_id, account_dir):
    account = json.loads(Path(account_dir, "account.json").read_text())
    pairs = enumerate(zip(keys(account), bill(account)), 1)
    return {str(number): TABLE.get(key, total if HAS_STARTER else None) for number, (key, total) in pairs}
`;

/** The effects and parameters that training tasks have most often: under a condition seen there, and everywhere. */
export function commonestEngines(training: readonly Secret[]): Record<string, string> {
  const alike = new Map<string, BehaviourRecord[]>();
  for (const { record } of training.flat()) {
    const name = JSON.stringify([record.effect, record.parameters]);
    alike.set(name, [...(alike.get(name) ?? []), record]);
  }
  const commonest = [...alike.values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, COMMONEST)
    .map(([record]) => required(record, "behaviour"));
  return {
    "the commonest training behaviours": oracleEngine(commonest),
    "the commonest training behaviours, everywhere": oracleEngine(commonest.map((record) => ({ ...record, when: [] }))),
  };
}
