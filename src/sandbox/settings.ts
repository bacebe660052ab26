import { InputError } from "../core/errors.js";

export const BACKEND_NAMES = ["bubblewrap", "docker", "podman"] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];

/** Its tag changes whenever the Containerfile does. */
export const DEFAULT_IMAGE = "localhost/ledgergym-sandbox:1";

export interface Settings {
  /** To be tried in this order. */
  readonly backends: readonly BackendName[];
  readonly python: string | undefined;
  readonly image: string;
  readonly runtime: string | undefined;
  /** More flags for `docker run` or `podman run`. */
  readonly flags: readonly string[];
}

export function readSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  const setting = (name: string) => env[name]?.trim() || undefined;
  const chosen =
    setting("LEDGERGYM_SANDBOX")
      ?.toLowerCase()
      .replace(/^bwrap$/, "bubblewrap") ?? "auto";
  const runtime = setting("LEDGERGYM_SANDBOX_RUNTIME");
  // Whoever names a runtime such as gVisor must not silently get bubblewrap instead.
  const automatic = BACKEND_NAMES.filter((name) => runtime === undefined || name !== "bubblewrap");
  const backends = chosen === "auto" ? automatic : BACKEND_NAMES.filter((name) => name === chosen);
  if (backends.length === 0) {
    throw new InputError(`LEDGERGYM_SANDBOX is "${chosen}": choose auto, ${BACKEND_NAMES.join(", ")}`);
  }
  return {
    backends,
    python: setting("LEDGERGYM_SANDBOX_PYTHON"),
    image: setting("LEDGERGYM_SANDBOX_IMAGE") ?? DEFAULT_IMAGE,
    runtime,
    flags: setting("LEDGERGYM_SANDBOX_FLAGS")?.split(/\s+/) ?? [],
  };
}
