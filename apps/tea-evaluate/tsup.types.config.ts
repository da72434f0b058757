import type { Options } from "tsup";

/** The types of the root package's export, in one file that names none of our other packages. */
export default {
  entry: { library: "../../packages/trials/src/evaluate/index.ts" },
  outDir: "types",
  format: "esm",
  tsconfig: "../../tsconfig.json",
  dts: {
    only: true,
    // `npm run build` checks the source. Checking it again would treble the time.
    compilerOptions: {
      baseUrl: "../..",
      noCheck: true,
      incremental: false,
      tsBuildInfoFile: undefined,
    },
  },
} satisfies Options;
