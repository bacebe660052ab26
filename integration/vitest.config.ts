import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["integration/**/*.test.ts"], testTimeout: 600_000, hookTimeout: 600_000, fileParallelism: false },
});
