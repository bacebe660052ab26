import { InputError } from "../../core/errors.js";

/** What is wrong with a record, as `field: message`, or false. Fields are named as in a user's JSON. */
export type Fault = string | false;

export function refuse(prefix: string, faults: readonly Fault[]): void {
  const fault = faults.find(Boolean);
  if (fault) throw new InputError(prefix + fault);
}

export function checkEach<T>(
  path: string,
  records: readonly T[],
  faultsOf: (record: T, index: number) => Fault[],
): void {
  if (records.length === 0) return;
  records.forEach((record, index) => {
    const faults = faultsOf(record, index);
    if (faults.some(Boolean)) refuse(`${path}[${index}].`, faults);
  });
}

/** For a list in which each filer has at most one entry. */
export const repeatsOwner = (records: readonly { readonly owner: string }[], index: number): Fault =>
  records.findIndex(({ owner }) => owner === records[index]?.owner) < index &&
  "owner: has an earlier entry; add the two together";
