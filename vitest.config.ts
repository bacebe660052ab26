import { defineConfig } from "vitest/config";

export default defineConfig({
  // The timeouts only catch hangs: no test asserts speed, and a busy machine must not fail one.
  test: { include: ["test/**/*.test.ts"], testTimeout: 180_000, hookTimeout: 180_000, maxWorkers: 2 },
});
