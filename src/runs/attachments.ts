/** A prompt's pictures and files are stored once in a run, by their hash, however many rollouts were shown them. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { attachmentOf, type Part, partOf } from "../core/content.js";
import { InputError, messageOf } from "../core/errors.js";
import { sha256 } from "../core/hash.js";
import { makeFolder, writeWhole } from "./disk.js";
import type { SentMessage } from "./format.js";

const FOLDER = "attachments";

export const storedPartSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({
    type: z.literal("attachment"),
    path: z.string().regex(/^attachments\/[0-9a-f]{32}\.\w+$/),
    media_type: z.string().regex(/^[\w.+-]+\/[\w.+-]+$/),
    filename: z.string().optional(),
  }),
]);

type StoredPart = z.infer<typeof storedPartSchema>;

export interface StoredParts extends Omit<SentMessage, "parts"> {
  readonly parts: readonly StoredPart[];
}

function storePart(folder: string, part: Part): StoredPart {
  if (part.type === "text") return part;
  const { mediaType, base64, filename } = attachmentOf(part);
  const bytes = Buffer.from(base64, "base64");
  const extension = mediaType.replace(/^.*\W/, "") || "bin";
  const path = `${FOLDER}/${sha256(bytes).slice(0, 32)}.${extension}`;
  if (!existsSync(join(folder, path))) {
    makeFolder(join(folder, FOLDER));
    writeWhole(join(folder, path), bytes);
  }
  return { type: "attachment", path, media_type: mediaType, filename };
}

function restorePart(folder: string, part: StoredPart): Part {
  if (part.type === "text") return part;
  try {
    const base64 = readFileSync(join(folder, part.path), "base64");
    return partOf({ mediaType: part.media_type, base64, filename: part.filename });
  } catch (error) {
    throw new InputError(`${folder} lacks a stored picture or file; copy the whole folder (${messageOf(error)})`);
  }
}

export function storeParts(folder: string, { role, content }: SentMessage, parts: readonly Part[]): StoredParts {
  return { role, content, parts: parts.map((part) => storePart(folder, part)) };
}

/** The files are read only if `parts` is, since most readers of a run want just its scores. */
export function restoreParts(folder: string, { role, content, parts }: StoredParts): SentMessage {
  return {
    role,
    content,
    get parts() {
      return parts.map((part) => restorePart(folder, part));
    },
  };
}
