/** One-line Python programs that pass a limit which only sampling can see, and then wait to be ended. */
import { LIMITS } from "../../../src/kit/workbench/index.js";

const { files, memoryBytes } = LIMITS.sandbox;

/** Forks share their pages, so this holds a sixteenth of what the limit counts. */
export const FORK_LARGE = `held = b"x" * ${memoryBytes / 8}; [os.fork() for _ in range(4)]; time.sleep(60)`;

export const MAKE_FILES = `[os.close(os.open(f"/tmp/{n}", os.O_CREAT)) for n in range(${files + 1})]; time.sleep(60)`;
