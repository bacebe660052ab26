export type FaultKind =
  /** Worth another try: an overloaded server, a broken or unfinished reply. */
  | "passing"
  | "rate_limit"
  | "unreachable"
  /** The server failed, and we cannot tell why. */
  | "server_error"
  /** The server refused the request, and we cannot tell why. */
  | "rejected"
  /** The request is longer than the model's window. */
  | "context"
  /** The server ran out of room, which other requests may have taken. */
  | "crowded"
  /** The server could not parse the call that the model wrote. */
  | "bad_call"
  /** A filter or a limit of ours ended the reply. Asking again would only choose among the model's answers. */
  | "blocked"
  /** The rest hold for every request until the user acts: the key or address, a flag, the account. */
  | "setup"
  | "setting"
  | "quota";

/** The endpoint gave no usable reply, so there is nothing to score. */
export class ModelFault extends Error {
  override readonly name = "ModelFault";

  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** Any of these can be a full window, in words that we do not know. */
export const isUnexplained = ({ kind }: ModelFault): boolean => ["rejected", "crowded", "server_error"].includes(kind);
