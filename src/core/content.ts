/** What a message holds: text, or a list of parts in OpenAI's shape. Pictures and files are `data:` URLs. */
export type Content = string | readonly Part[];
export type Part = TextPart | PicturePart | FilePart;

export interface TextPart {
  readonly type: "text";
  readonly text: string;
}

export interface PicturePart {
  readonly type: "image_url";
  readonly image_url: { readonly url: string };
}

export interface FilePart {
  readonly type: "file";
  readonly file: { readonly filename: string; readonly file_data: string };
}

/** A picture or a file, unwrapped from its part. Only a file has a name. */
export interface Attachment {
  readonly mediaType: string;
  readonly base64: string;
  readonly filename?: string;
}

const DATA_URL_HEAD = /^data:([\w.+-]+\/[\w.+-]+);base64,/;

export function partOf({ mediaType, base64, filename }: Attachment): PicturePart | FilePart {
  const url = `data:${mediaType};base64,${base64}`;
  if (filename === undefined) return { type: "image_url", image_url: { url } };
  return { type: "file", file: { filename, file_data: url } };
}

export function attachmentOf(part: PicturePart | FilePart): Attachment {
  const url = part.type === "file" ? part.file.file_data : part.image_url.url;
  const [head, mediaType] = DATA_URL_HEAD.exec(url) ?? [];
  if (!head || !mediaType) throw new Error("a picture or file in a prompt must be a base64 data: URL");
  return { mediaType, base64: url.slice(head.length), ...(part.type === "file" && { filename: part.file.filename }) };
}

/** For places that show only text: each picture or file leaves a mark. */
export function textOf(content: Content): string {
  if (typeof content === "string") return content;
  return content.map(partAsText).join("\n\n");
}

function partAsText(part: Part): string {
  if (part.type === "text") return part.text;
  return part.type === "file" ? `[file: ${part.file.filename}]` : "[picture]";
}
