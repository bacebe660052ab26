/** npm and npx pass on a Ctrl-C that the terminal has already delivered. */
const ECHO_MS = 1000;

/** Aborts on Ctrl-C or SIGTERM, so that a command can wind up. Asked again, the process ends at once. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  let firstAt = Infinity;
  for (const name of ["SIGINT", "SIGTERM"]) {
    process.on(name, () => {
      if (Date.now() - firstAt > ECHO_MS) process.exit(1);
      firstAt = Math.min(firstAt, Date.now());
      controller.abort();
    });
  }
  return controller.signal;
}
