import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { AssistantMessage, Message, ToolCall, ToolMessage } from "../../src/runs/format.js";
import { compact, percent } from "../format.js";

const PREVIEW_LENGTH = 160;

/** Draws its content only once opened, since a transcript can run to megabytes. */
function Fold(props: { summary: ComponentChildren; isOpen?: boolean; kind?: string; children: ComponentChildren }) {
  const [isOpen, setOpen] = useState(props.isOpen ?? false);
  return (
    <details class={`fold ${props.kind ?? ""}`} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {isOpen && props.children}
    </details>
  );
}

function TextFold({ title, text, isOpen }: { title: string; text: string; isOpen?: boolean }) {
  const summary = (
    <>
      <b>{title}</b>
      <span class="preview">{text.slice(0, PREVIEW_LENGTH)}</span>
      <span class="note">{compact(text.length)} characters</span>
    </>
  );
  return (
    <Fold summary={summary} isOpen={isOpen}>
      <pre>{text || "(empty)"}</pre>
    </Fold>
  );
}

/** Each string as itself, so that code keeps its line breaks. */
function argumentsOf(call: ToolCall): [name: string, text: string][] {
  try {
    const entries = Object.entries({ ...JSON.parse(call.arguments) });
    return entries.map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value, null, 2)]);
  } catch {
    return [["malformed arguments", call.arguments]];
  }
}

function ToolUse({ call, result }: { call: ToolCall; result?: ToolMessage }) {
  const inputs = argumentsOf(call);
  const reward = result?.reward ?? null;
  const summary = (
    <>
      <code>{call.name}</code>
      <span class="preview">{inputs[0]?.[1].slice(0, PREVIEW_LENGTH)}</span>
      {result?.is_error && <span class="badge wrong">error</span>}
      {reward !== null && (
        <span class={`badge ${reward < 0 ? "wrong" : "exact"}`}>
          {reward > 0 && "+"}
          {reward} → {percent(result?.score)}
        </span>
      )}
    </>
  );
  return (
    <Fold summary={summary} kind="tool">
      {[...inputs, ["result", result?.content ?? "(none: the episode ended)"]].map(([name, text]) => (
        <>
          <h3>{name}</h3>
          <pre>{text}</pre>
        </>
      ))}
    </Fold>
  );
}

/** Some servers leave the reasoning inside the reply, before a closing tag. */
function thoughtAndReply({ content, reasoning }: AssistantMessage): [thought: string, reply: string] {
  const end = content.lastIndexOf("</think>");
  if (reasoning || end === -1) return [reasoning ?? "", content];
  return [content.slice(0, end).replace("<think>", "").trim(), content.slice(end + "</think>".length).trim()];
}

/** Call ids need only be unique within a turn, so a call's result is the first one after it. */
function AssistantTurn({ message, later }: { message: AssistantMessage; later: readonly Message[] }) {
  const [thought, reply] = thoughtAndReply(message);
  const calls = message.tool_calls ?? [];
  const results = later.filter((other) => other.role === "tool");
  return (
    <>
      {thought && <TextFold title="Reasoning" text={thought} isOpen={calls.length === 0} />}
      {(reply || calls.length === 0) && <TextFold title="Reply" text={reply} isOpen />}
      {calls.map((call) => (
        <ToolUse call={call} result={results.find(({ tool_call_id }) => tool_call_id === call.id)} />
      ))}
    </>
  );
}

export function Transcript({ messages, isLong }: { messages: readonly Message[]; isLong: boolean }) {
  return (
    <div class="transcript">
      {messages.map((message, index) => {
        if (message.role === "tool") return null;
        if (message.role === "assistant") {
          const later = messages.slice(index + 1, index + 1 + (message.tool_calls?.length ?? 0));
          return <AssistantTurn message={message} later={later} />;
        }
        const isSystem = message.role === "system";
        return (
          <TextFold
            title={isSystem ? "System prompt" : "Prompt"}
            text={message.content}
            isOpen={!isSystem && !isLong}
          />
        );
      })}
    </div>
  );
}
