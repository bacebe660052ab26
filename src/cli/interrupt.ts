/** npm and npx pass on a Ctrl-C that the terminal has already delivered. */
const ECHO_MS = 1000;
/** Under the ten seconds after which Docker kills a container. */
const WIND_UP_SECONDS = 9;

/** Ends the process if winding up takes longer. Sandboxes end with it. */
export function exitWithin(seconds = WIND_UP_SECONDS): void {
  setTimeout(() => {
    console.error(`error: not everything had stopped after ${seconds} s`);
    process.exit(1);
  }, seconds * 1000).unref();
}

/** For a command that has saved its results, and need not wait for a task that is still being built. */
export function exitSoon(): void {
  setTimeout(() => process.exit(), 100).unref();
}

/** Aborts on Ctrl-C or SIGTERM, so that a command can wind up. Asked again, the process ends at once. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  let firstAt = Infinity;
  for (const name of ["SIGINT", "SIGTERM"]) {
    process.on(name, () => {
      if (Date.now() - firstAt > ECHO_MS) process.exit(1);
      firstAt = Math.min(firstAt, Date.now());
      exitWithin();
      controller.abort();
    });
  }
  return controller.signal;
}
