import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    env: { ORT_DISABLE_TELEMETRY: "1" },
    // Many tests start real workers or a browser, on machines that may have two cores.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
