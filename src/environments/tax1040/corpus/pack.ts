/** All of a corpus's files in one buffer: one pass checksums them, and a thread hands them over without a copy. */

/** Paths and texts in turn, each ended by a zero byte, which no text holds. */
export const pack = (files: readonly (readonly [path: string, text: string])[]): Uint8Array<ArrayBuffer> =>
  new TextEncoder().encode(files.map(([path, text]) => `${path}\0${text}\0`).join(""));

/** The contents are views of `packed`, so what was checksummed is what is used. */
export function* unpack(packed: Uint8Array): Generator<[path: string, content: Uint8Array]> {
  const bytes = Buffer.from(packed.buffer, packed.byteOffset, packed.byteLength);
  for (let start = 0; start < bytes.length; ) {
    const pathEnd = bytes.indexOf(0, start);
    const end = bytes.indexOf(0, pathEnd + 1);
    yield [bytes.toString("utf8", start, pathEnd), bytes.subarray(pathEnd + 1, end)];
    start = end + 1;
  }
}
