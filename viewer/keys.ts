import { useLayoutEffect } from "preact/hooks";

/** Single-key shortcuts, which stay out of the way of typing and of the browser's own. */
export function useKeys(actions: Readonly<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const isTyping = event.target instanceof Element && event.target.matches("input[type=search], select");
      const action = actions[event.key];
      if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

function focusRow(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>(".row-link")];
  const index = document.activeElement instanceof HTMLElement ? rows.indexOf(document.activeElement) : -1;
  rows[Math.max(0, index + step)]?.focus();
}

export const ROW_KEYS = { j: () => focusRow(1), k: () => focusRow(-1) };

export function goTo(address: string | undefined): void {
  if (address) location.hash = address;
}
