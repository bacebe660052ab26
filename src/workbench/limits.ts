export const MIB = 1024 * 1024;

/** Every limit that an agent can meet. Prompts, tool descriptions and refusals all quote these. */
export const LIMITS = {
  engineRuns: 100,
  caseSeconds: { default: 10, most: 60 },
  batchSeconds: { default: 900, most: 1800 },
  commandSeconds: { default: 120, most: 600 },
  outputCharacters: 30_000,
  workspace: { compressedBytes: 16 * MIB, expandedBytes: 64 * MIB, files: 5000 },
  sandbox: { memoryBytes: 2048 * MIB, processes: 128, diskBytes: 256 * MIB },
} as const;
