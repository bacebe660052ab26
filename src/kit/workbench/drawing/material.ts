/** Checks what an author's `draw` gave. A fault here is the environment's, and must never become a score. */
import { HostError } from "../../../core/errors.js";
import type { Case, Files } from "../assignment.js";
import type { GivenCase, GivenFiles, Material } from "../definition.js";
import { isRight, type KeyType, type Value, type Values } from "../key-types.js";
import { LIMITS } from "../limits.js";

export interface Checked<Secret> {
  readonly files: Files;
  readonly starter: Files;
  readonly heldOut: readonly Case[];
  readonly sealed: readonly Case[];
  readonly secret: Secret;
}

const CASE_ID = /^\w[\w.-]{0,199}$/;
const NOT_RELATIVE = /(^|\/)\.{0,2}(\/|$)|\0/;

const fault = (what: string): HostError => new HostError(`draw gave ${what}`);

function checkedFiles(given: GivenFiles | undefined, owner: string): Files {
  if (typeof given !== "object" || given === null) throw fault(`no files for ${owner}`);
  const files: Files = given instanceof Map ? given : new Map(Object.entries(given));
  for (const [path, content] of files) {
    if (NOT_RELATIVE.test(path)) throw fault(`"${path}" for ${owner}, which is not a relative path`);
    if (typeof content !== "string" && !(content instanceof Uint8Array)) {
      throw fault(`"${path}" for ${owner}, which holds neither text nor bytes`);
    }
  }
  return files;
}

function plainValues(given: GivenCase["key"]): Values {
  const plain = (value: Value | bigint) => (typeof value === "bigint" ? Number(value) : value);
  return Object.fromEntries(Object.entries(given).map(([field, value]) => [field, plain(value)]));
}

/** Whether a value can leave the sandbox unchanged. */
const isReturnable = (value: unknown): boolean =>
  typeof value === "string"
    ? value.length <= LIMITS.textCharacters
    : typeof value === "number" && Math.abs(value) < LIMITS.largestNumber;

function checkedCase({ id, group = "", files, key: givenKey, baseline, cheap }: GivenCase, keyType: KeyType): Case {
  if (typeof id !== "string" || !CASE_ID.test(id)) throw fault(`the case id ${id}, which cannot name a folder`);
  const key = plainValues(givenKey ?? {});
  if (Object.keys(key).length === 0) throw fault(`no key for ${id}`);
  for (const [field, value] of Object.entries(key)) {
    if (!isReturnable(value) || !isRight(keyType, keyType.read(value, field), value, field)) {
      throw fault(`${id} a key for ${field} that no engine could match under this keyType`);
    }
  }
  return {
    id,
    group,
    files: checkedFiles(files, id),
    key,
    ...(baseline && { baseline: plainValues(baseline) }),
    ...(cheap && { cheap: cheap.map(plainValues) }),
  };
}

export function checkMaterial<Secret>(material: Material<Secret>, keyType: KeyType): Checked<Secret> {
  const casesOf = (set: "heldOut" | "sealed") => {
    if (!Array.isArray(material?.[set]) || material[set].length === 0) throw fault(`no ${set} cases`);
    return material[set].map((each) => checkedCase(each, keyType));
  };
  const [heldOut, sealed] = [casesOf("heldOut"), casesOf("sealed")];
  const cases = [...heldOut, ...sealed];
  if (new Set(cases.map(({ id }) => id)).size < cases.length) throw fault("two cases with one id");
  if (new Set(cases.map(({ baseline }) => baseline === undefined)).size > 1) {
    throw fault("a baseline for only some of the held-out and sealed cases");
  }
  return {
    files: checkedFiles(material.files, "the task"),
    starter: checkedFiles(material.starter ?? {}, "the starter"),
    heldOut,
    sealed,
    secret: material.secret as Secret,
  };
}
