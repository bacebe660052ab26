/** What the loop tells an agent. python/src/ledgergym/conversation.py says the same. */
export const NOTICES = {
  bad_call: "Nothing was run: the tool call in your last reply could not be parsed. Send it again.",
  no_action: "Your last reply held no tool call and no answer. Call a tool to carry on, or say that you are done.",
  cut_reply: "Your reply was cut off at the token limit. Carry on, in smaller steps.",
  cut_call: "Not run: your reply was cut off at the token limit during this call. Send it again in smaller parts.",
  bad_arguments: "Not run: the arguments must be one valid JSON object. Send the call again.",
} as const;
