import { count, list, record, type Shape, withDefault, word } from "../fields.js";
import { OWNERS } from "../index.js";

export const MAX_DEPENDENTS = 30;
export const MAX_RECORDS = 1_000;
export const MAX_ACTIVITIES = 100;

export const owner = withDefault(word(OWNERS), "taxpayer");
export const dependentIndex = count(MAX_DEPENDENTS - 1);

/** A list of documents, each of which belongs to one filer. */
export const records = <S extends Shape>(shape: S, most = MAX_RECORDS) => list(record({ owner, ...shape }), most);
