import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const shared: Options = { format: "esm", target: "node20", clean: true, removeNodeProtocol: false };

/** The licences of bundled packages ask that their notices go wherever their code goes. */
const licenceNotices: Plugin = {
  name: "licence-notices",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      const folders = Object.keys(metafile?.inputs ?? {}).flatMap(
        (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
      );
      const notices = [...new Set(folders)].sort().map(noticeOf);
      mkdirSync("dist", { recursive: true });
      // With "license" in this name, pnpm would leave our own LICENSE out of the package.
      writeFileSync("dist/THIRD-PARTY-NOTICES", `${notices.join("\n\n---\n\n")}\n`);
    });
  },
};

/** `import text from "file.js?raw"`, as Vitest reads it: a script that is for the browser. */
const rawText: Plugin = {
  name: "raw-text",
  setup(build) {
    build.onLoad({ filter: /\.min\.js$/ }, ({ path, suffix }) =>
      suffix === "?raw" ? { contents: readFileSync(path), loader: "text" } : undefined,
    );
  },
};

/**
 * A library keeps its dependencies external. It bundles what it uses of `helpers`, and of `display`
 * unless that is a dependency, so that its users need not install them. Its types come from
 * `tsconfig.types.json`.
 */
export function library(options: Options = {}): Options {
  return {
    ...shared,
    entry: ["src/index.ts"],
    tsconfig: fileURLToPath(new URL("tsconfig.base.json", import.meta.url)),
    esbuildOptions(esbuild) {
      const display = fileURLToPath(new URL("packages/display/src/index.ts", import.meta.url));
      esbuild.alias = { "@plumbline/display": display };
    },
    ...options,
  };
}

/** A program bundles everything, so it installs with no dependencies and starts fast. */
export function program(options: Options = {}): Options {
  return {
    ...shared,
    entry: ["src/main.ts"],
    tsconfig: fileURLToPath(new URL("tsconfig.json", import.meta.url)),
    noExternal: [/./],
    splitting: true,
    // Less to parse at each start. Names stay, for the traces in bug reports.
    minifyWhitespace: true,
    minifySyntax: true,
    esbuildPlugins: [licenceNotices, rawText],
    // write-file-atomic reads __filename.
    shims: true,
    // Bundled CommonJS dependencies still require() Node's own modules.
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
    ...options,
  };
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}
