/** A copy of /workspace on the host. It is only ever data: the host never writes it to disk or runs anything in it. */
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Files } from "./assignment.js";
import { LIMITS, megabytes } from "./limits.js";
import { Refusal } from "./refusal.js";

/** Contents by relative path. An empty folder is a path that ends in "/". */
export type Workspace = ReadonlyMap<string, Buffer>;

/** How files travel to and from a sandbox: paths with their sizes, and the contents joined. */
export type Listing = readonly (readonly [path: string, size: number])[];

const { compressedBytes, expandedBytes, files: mostFiles } = LIMITS.workspace;

const OVER_LIMIT = {
  compressedBytes: `${megabytes(compressedBytes)} compressed`,
  expandedBytes: `${megabytes(expandedBytes)} uncompressed`,
  files: `${mostFiles} files and folders`,
};

export const overLimit = (limit: keyof typeof OVER_LIMIT): Refusal =>
  new Refusal(`the workspace holds more than ${OVER_LIMIT[limit]}. Move what the engine does not need to /tmp`);

export const toWorkspace = (files: Files): Map<string, Buffer> =>
  new Map([...files].map(([path, content]) => [path, Buffer.from(content)]));

export function pack(workspace: Workspace): { files: Listing; contents: Buffer } {
  // One order, so that an engine that lists its folder sees the same however its files arrived.
  const entries = [...workspace].sort(([a], [b]) => (a < b ? -1 : 1));
  const files = entries.map(([path, content]) => [path, content.length] as const);
  return { files, contents: Buffer.concat(entries.map(([, content]) => content)) };
}

export function unpack(files: Listing, contents: Buffer): Map<string, Buffer> {
  const workspace = new Map<string, Buffer>();
  let start = 0;
  for (const [path, size] of files) {
    workspace.set(path, contents.subarray(start, start + size));
    start += size;
  }
  return workspace;
}

export async function requireWithinLimits(workspace: Workspace): Promise<void> {
  const size = [...workspace.values()].reduce((total, content) => total + content.length, 0);
  if (workspace.size > mostFiles) throw overLimit("files");
  if (size > expandedBytes) throw overLimit("expandedBytes");
  if (size <= compressedBytes) return;
  const compressed = await promisify(gzip)(pack(workspace).contents);
  if (compressed.length > compressedBytes) throw overLimit("compressedBytes");
}
