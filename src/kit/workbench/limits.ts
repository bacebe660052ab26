export const MIB = 1024 * 1024;

/** Every limit that an agent can meet. Prompts, tool descriptions and refusals all quote these. */
export const LIMITS = {
  engineRuns: 100,
  caseSeconds: { default: 10, most: 60 },
  batchSeconds: { default: 900, most: 1800 },
  commandSeconds: { default: 120, most: 600 },
  outputCharacters: 30_000,
  /** What the file tools read and write. */
  fileBytes: 8 * MIB,
  /** One case's result, as JSON. */
  resultBytes: 64 * 1024,
  /** Longer text, and larger numbers, count as no value. */
  textCharacters: 256,
  largestNumber: 1e15,
  workspace: { compressedBytes: 16 * MIB, expandedBytes: 64 * MIB, files: 5000 },
  sandbox: { memoryBytes: 1024 * MIB, processes: 128, openFiles: 1024, diskBytes: 256 * MIB, files: 50_000 },
} as const;

/** What every write-an-engine environment declares. */
export const WORKBENCH_LIMITS = { max_engine_runs: { help: "run_engine calls", default: LIMITS.engineRuns } };

export const megabytes = (bytes: number): string => `${bytes / MIB} MB`;
