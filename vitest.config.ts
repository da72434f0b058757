import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@plumbline\/([\w-]+)(\/tib)?$/, replacement: `${packages}/$1/src$2/index.ts` },
    ],
  },
  test: {
    // Tests start real processes, which is slow on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000 } },
    // They also wait for them, which would leave a core idle.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{apps,packages,examples}/**/*.test.ts"],
          // Loading the source anew for each file took a fifth of the time. So mock no module.
          isolate: false,
          restoreMocks: true,
        },
      },
      { extends: true, test: { name: "conformance", include: ["conformance/*.test.ts"] } },
      {
        extends: true,
        test: {
          name: "live",
          include: ["conformance/live/*.test.ts"],
          // A local server has few slots, and a CPU is slow.
          fileParallelism: false,
          testTimeout: 1_800_000,
        },
      },
      { extends: true, test: { name: "clis", include: ["conformance/live/clis/*.test.ts"] } },
      { extends: true, test: { name: "installation", include: [".ci/*.test.ts"] } },
    ],
  },
});
