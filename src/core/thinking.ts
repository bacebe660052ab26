/** Where a server does not take reasoning out of a reply, it stands in the text between these tags. */
const OPEN = "<think>";
const CLOSE = "</think>";
const CLOSE_AT_LINE_END = /<\/think>[ \t]*\r?$/m;

export interface Said {
  /** The reply without its thinking. */
  readonly text: string;
  /** The model began to think after that text, and never stopped. */
  readonly stillThinking: boolean;
}

/** All up to the last `</think>` is thinking, since many chat templates write the opening tag themselves. */
export function withoutThinking(reply: string): Said {
  const end = reply.lastIndexOf(CLOSE);
  const rest = end < 0 ? reply : reply.slice(end + CLOSE.length);
  const reopened = rest.indexOf(OPEN);
  return { text: reopened < 0 ? rest : rest.slice(0, reopened), stillThinking: reopened >= 0 };
}

/**
 * The same for a reply that holds a program, which may quote the tags. So a tag in the middle of a line counts only
 * where it closes the thinking that the reply opens with.
 */
export function programAfterThinking(reply: string): string {
  const rest = reply.split(CLOSE_AT_LINE_END).at(-1) ?? "";
  const end = rest.trimStart().startsWith(OPEN) ? rest.indexOf(CLOSE) : -1;
  return end < 0 ? rest : rest.slice(end + CLOSE.length);
}
