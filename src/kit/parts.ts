/** For prompts that hold more than text. */
import { type Part, partOf } from "../core/content.js";

export const textPart = (text: string): Part => ({ type: "text", text });

export const picturePart = (bytes: Uint8Array, mediaType = "image/png"): Part =>
  partOf({ mediaType, base64: Buffer.from(bytes).toString("base64") });

export const filePart = (filename: string, bytes: Uint8Array, mediaType = "application/pdf"): Part =>
  partOf({ mediaType, filename, base64: Buffer.from(bytes).toString("base64") });
