/** The host's end of assets/sandbox/channel.py: two lengths, a JSON header and a binary body. */

export interface Frame {
  readonly header: unknown;
  readonly body: Buffer;
}

const LENGTHS_BYTES = 8;
const MAX_FRAME_BYTES = 128 * 1024 * 1024;

export function encodeFrame(header: object, body: Uint8Array): Buffer {
  const text = Buffer.from(JSON.stringify(header));
  const lengths = Buffer.alloc(LENGTHS_BYTES);
  lengths.writeUInt32BE(text.length, 0);
  lengths.writeUInt32BE(body.length, 4);
  return Buffer.concat([lengths, text, body]);
}

/** Throws on a stream that is not frames. Chunks are joined only once a whole frame has arrived. */
export async function* decodeFrames(stream: AsyncIterable<Buffer>): AsyncGenerator<Frame, void> {
  let chunks: Buffer[] = [];
  let buffered = 0;
  let needed = LENGTHS_BYTES;
  for await (const chunk of stream) {
    chunks.push(chunk);
    buffered += chunk.length;
    if (buffered < needed) continue;
    let rest = Buffer.concat(chunks);
    for (needed = frameSize(rest); rest.length >= needed; needed = frameSize(rest)) {
      const bodyStart = LENGTHS_BYTES + rest.readUInt32BE(0);
      yield {
        header: JSON.parse(rest.toString("utf8", LENGTHS_BYTES, bodyStart)),
        body: rest.subarray(bodyStart, needed),
      };
      rest = rest.subarray(needed);
    }
    chunks = [Buffer.from(rest)];
    buffered = rest.length;
  }
}

function frameSize(bytes: Buffer): number {
  if (bytes.length < LENGTHS_BYTES) return LENGTHS_BYTES;
  const size = LENGTHS_BYTES + bytes.readUInt32BE(0) + bytes.readUInt32BE(4);
  if (size > MAX_FRAME_BYTES) throw new Error(`a message of ${size} bytes is too large`);
  return size;
}
