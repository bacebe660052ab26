import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { withoutThinking } from "../../src/core/thinking.js";
import { groupBy } from "../../src/report/collections.js";
import type { AssistantMessage, Message, ToolCall, ToolMessage } from "../../src/runs/format.js";
import { compact, decimal, percent } from "../format.js";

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

// biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be within reach of the keyboard
const Scrolling = ({ text }: { text: string }) => <pre tabIndex={0}>{text}</pre>;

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
      <Scrolling text={text || "(empty)"} />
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
          {Number.isInteger(reward) ? reward : decimal(reward)} → {percent(result?.score)}
        </span>
      )}
    </>
  );
  return (
    <Fold summary={summary} kind="tool">
      {[...inputs, ["result", result?.content ?? "(none: the episode ended)"]].map(([name, text]) => (
        <>
          <h3>{name}</h3>
          <Scrolling text={text ?? ""} />
        </>
      ))}
    </Fold>
  );
}

/** Some servers leave the reasoning inside the reply. */
function thoughtAndReply({ content, reasoning }: AssistantMessage): [thought: string, reply: string] {
  const { text, stillThinking } = withoutThinking(content);
  if (reasoning || stillThinking) return [reasoning ?? "", content];
  return [content.slice(0, content.length - text.length).trim(), text.trim()];
}

/** Models repeat call ids, so calls that share one take its results in order. */
function resultsFor(calls: readonly ToolCall[], later: readonly Message[]): (ToolMessage | undefined)[] {
  const results = later.filter((other) => other.role === "tool");
  const byId = groupBy(results, ({ tool_call_id }) => tool_call_id);
  return calls.map(({ id }) => byId.get(id)?.shift());
}

function AssistantTurn({ message, later }: { message: AssistantMessage; later: readonly Message[] }) {
  const [thought, reply] = thoughtAndReply(message);
  const calls = message.tool_calls ?? [];
  const results = resultsFor(calls, later);
  return (
    <>
      {thought && <TextFold title="Reasoning" text={thought} isOpen={calls.length === 0} />}
      {(reply || calls.length === 0) && <TextFold title="Reply" text={reply} isOpen />}
      {calls.map((call, index) => (
        <ToolUse call={call} result={results[index]} />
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
