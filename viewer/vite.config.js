import { readFileSync } from "node:fs";
import { defineConfig } from "vite";

const preactLicence = readFileSync(new URL("../node_modules/preact/LICENSE", import.meta.url), "utf8");

// One script and one style sheet, which src/view/page.ts puts inside the page.
export default defineConfig({
  logLevel: "warn",
  build: {
    outDir: "../dist/viewer",
    emptyOutDir: true,
    // The first releases with light-dark().
    target: ["chrome123", "firefox120", "safari17.5"],
    lib: { entry: "main.tsx", name: "viewer", formats: ["iife"], fileName: () => "viewer.js", cssFileName: "viewer" },
    rolldownOptions: { output: { postBanner: `/*! Includes Preact.\n${preactLicence}*/` } },
  },
});
