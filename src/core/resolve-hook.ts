/**
 * A module hook with two jobs. `ledgergym` always means the copy that is running, so that a lone file needs nothing
 * installed beside it, and its errors are of our own classes. And a package is looked for from the user's folder.
 */
import nodeModule from "node:module";
import { builtModule } from "./package.js";

interface Context {
  readonly parentURL?: string;
}

interface Resolved {
  readonly url: string;
}

/** Followed by `name` and `folder` as a query. The module that it names exports that package's URL. */
export const FROM_FOLDER = "ledgergym-find:";

const asModule = ({ url }: Resolved): Resolved => ({
  url: `data:text/javascript,${encodeURIComponent(`export default ${JSON.stringify(url)}`)}`,
});

/** `next` gives a promise under `register`, and a value under `registerHooks`. */
export function resolve(
  specifier: string,
  context: Context,
  next: (specifier: string, context: Context) => Resolved | Promise<Resolved>,
): Resolved | Promise<Resolved> {
  if (specifier === "ledgergym" || specifier === "ledgergym/kit") {
    return next(specifier, { ...context, parentURL: import.meta.url });
  }
  if (!specifier.startsWith(FROM_FOLDER)) return next(specifier, context);
  const request = new URLSearchParams(specifier.slice(FROM_FOLDER.length));
  const found = next(request.get("name") ?? "", { ...context, parentURL: request.get("folder") ?? undefined });
  return found instanceof Promise ? found.then(asModule) : asModule(found);
}

let isHooked = false;

/** Each thread that loads an outside module needs it. */
export function installResolveHook(): void {
  if (isHooked) return;
  isHooked = true;
  // Node 20 has only `register`, which later releases deprecate.
  if ("registerHooks" in nodeModule) (nodeModule.registerHooks as (hooks: object) => void)({ resolve });
  else nodeModule.register(builtModule("core/resolve-hook.js"));
}
