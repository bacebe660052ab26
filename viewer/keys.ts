import { useEffect, useLayoutEffect } from "preact/hooks";

/** Single-key shortcuts, which stay out of the way of typing and of the browser's own. */
export function useKeys(actions: Readonly<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const { target } = event;
      if (event.key === "Escape" && target instanceof HTMLElement && target.matches("input, select")) target.blur();
      const isTyping = target instanceof Element && target.matches("input[type=search]");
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
  const index = rows.findIndex((link) => link.closest("tr")?.contains(document.activeElement));
  rows[Math.max(0, index + step)]?.focus();
}

export const ROW_KEYS = { j: () => focusRow(1), k: () => focusRow(-1) };

let lastOpened: string | undefined;

/** A page that shows one row's item says which, so that its list can come back to that row. */
export function rememberRow(row: string): void {
  lastOpened = row;
}

/** Once a list is drawn, goes to the link whose `data-row` was last opened. */
export function useRememberedRow(isDrawn: boolean): void {
  useEffect(() => {
    if (!isDrawn) return;
    const rows = [...document.querySelectorAll<HTMLElement>("[data-row]")];
    const row = rows.find(({ dataset }) => dataset.row === lastOpened);
    lastOpened = undefined;
    row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "center" });
  }, [isDrawn]);
}

export function goTo(address: string | undefined): void {
  if (address) location.hash = address;
}
