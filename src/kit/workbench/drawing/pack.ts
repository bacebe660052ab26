/** All of a task's files in one buffer: one pass checksums them, and a thread hands them over without a copy. */
import { sha256 } from "../../../core/hash.js";
import type { Case, Files } from "../assignment.js";
import type { Checked } from "./material.js";

type Spans = readonly (readonly [path: string, start: number, end: number])[];
type PackedCase = Omit<Case, "files"> & { readonly files: Spans };

export interface Packed<Secret> {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly files: Spans;
  readonly starter: Spans;
  readonly heldOut: readonly PackedCase[];
  readonly sealed: readonly PackedCase[];
  readonly secret: Secret;
  readonly checksum: string;
}

export function checksumOf({ bytes, heldOut, sealed }: Omit<Packed<unknown>, "checksum">): string {
  const answers = [...heldOut, ...sealed].map(({ id, key, baseline }) => [id, key, baseline]);
  return sha256(sha256(bytes) + JSON.stringify(answers));
}

export function packMaterial<Secret>({ files, starter, heldOut, sealed, secret }: Checked<Secret>): Packed<Secret> {
  let size = 0;
  for (const folder of [files, starter, ...[...heldOut, ...sealed].map((each) => each.files)]) {
    for (const content of folder.values()) size += Buffer.byteLength(content);
  }
  const bytes = Buffer.from(new ArrayBuffer(size));
  let end = 0;
  const place = (folder: Files): Spans =>
    [...folder].map(([path, content]) => {
      const start = end;
      end += typeof content === "string" ? bytes.write(content, start) : Buffer.from(content).copy(bytes, start);
      return [path, start, end];
    });
  const placeCase = (each: Case): PackedCase => ({ ...each, files: place(each.files) });
  const packed = {
    bytes,
    files: place(files),
    starter: place(starter),
    heldOut: heldOut.map(placeCase),
    sealed: sealed.map(placeCase),
    secret,
  };
  return { ...packed, checksum: checksumOf(packed) };
}

/** The files and keys are those of `packed`, not copies, so what was checksummed is what is used. */
export function unpackMaterial<Secret>(packed: Packed<Secret>): Checked<Secret> {
  const bytes = Buffer.from(packed.bytes.buffer);
  const open = (spans: Spans): Files => new Map(spans.map(([path, start, end]) => [path, bytes.subarray(start, end)]));
  const openCase = (each: PackedCase): Case => ({ ...each, files: open(each.files) });
  return {
    files: open(packed.files),
    starter: open(packed.starter),
    heldOut: packed.heldOut.map(openCase),
    sealed: packed.sealed.map(openCase),
    secret: packed.secret,
  };
}
