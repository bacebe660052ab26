const RULE = /\b(R\d+)\b/;
const BULLET = /^ *- /;

function Step({ line, broken }: { line: string; broken: readonly string[] }) {
  const bullet = BULLET.exec(line)?.[0] ?? "";
  return (
    <p class={bullet ? "bullet" : undefined} style={{ "--depth": bullet.length / 2 }}>
      {line
        .slice(bullet.length)
        .split(RULE)
        .map((part) => (broken.includes(part) ? <mark>{part}</mark> : part))}
    </p>
  );
}

/** One step a line. Citations of the rules that the model broke stand out. */
export function WorkedSolution({ text, broken }: { text: string; broken: readonly string[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be within reach of the keyboard
    <div class="steps" tabIndex={0}>
      {text.split("\n").map((line) => (
        <Step line={line} broken={broken} />
      ))}
    </div>
  );
}
