import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryRoot } from "./programs.js";

/** The table in docs/architecture.md. */
const MAY_IMPORT = {
  helpers: [],
  io: [],
  display: [],
  "command-line": [],
  "judge-client": ["io"],
  "judge-calibration": [],
  contracts: ["io"],
  "eval-quality": ["contracts", "display"],
  sandbox: ["io"],
  targets: ["contracts", "eval-quality", "io", "judge-client", "sandbox"],
  evaluators: ["contracts", "eval-quality", "judge-client", "io"],
  mutants: ["contracts", "io"],
  runs: [
    "contracts",
    "display",
    "eval-quality",
    "io",
    "judge-calibration",
    "judge-client",
    "mutants",
  ],
  reports: [
    "contracts",
    "display",
    "eval-quality",
    "io",
    "judge-calibration",
    "mutants",
    "runs",
    "tib-data",
    "tib-judge",
  ],
  trials: [
    "display",
    "mutants",
    "reports",
    "runs",
    "contracts",
    "eval-quality",
    "targets",
    "evaluators",
    "judge-client",
    "judge-calibration",
    "io",
  ],
  workbench: ["contracts", "eval-quality", "io", "judge-calibration", "reports", "runs", "trials"],
  "tib-data": ["io", "sandbox"],
  "tib-judge": ["tib-data", "judge-client", "judge-calibration", "io"],
};

/** Bundled wherever they are no dependency. */
const FOR_ALL = ["helpers", "display"];

function importsOf(name, isWanted = () => true) {
  const source = join(repositoryRoot, "packages", name, "src");
  return readdirSync(source, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !/\.(test|fixtures)\.ts$/.test(file))
    .filter(isWanted)
    .flatMap((file) => [
      ...readFileSync(join(source, file), "utf8").matchAll(/(?:from |import\()"([^"]+)"/g),
    ])
    .map(([, specifier]) => specifier);
}

test("every library is in the table", () => {
  const libraries = readdirSync(join(repositoryRoot, "packages")).filter(
    (name) => name !== "test-support",
  );
  expect(libraries.sort()).toEqual(Object.keys(MAY_IMPORT).sort());
});

test.each(Object.entries(MAY_IMPORT))(
  "%s imports only the siblings that it may",
  (name, allowed) => {
    const siblings = importsOf(name).flatMap(
      (specifier) =>
        /^(?:@plumbline\/|(?:\.\.\/)+(?=[\w-]+\/src\/))([\w-]+)/.exec(specifier)?.[1] ?? [],
    );
    expect(siblings.filter((sibling) => ![...allowed, ...FOR_ALL].includes(sibling))).toEqual([]);
  },
);

test("each entry of reports loads without the packages that only the other needs", () => {
  const isOfTib = (file) => file.startsWith("tib/");
  const ofEvaluations = importsOf("reports", (file) => !isOfTib(file));
  expect(ofEvaluations.filter((specifier) => /\/tib[-/]/.test(specifier))).toEqual([]);
  const siblings = importsOf("reports", isOfTib).filter((specifier) => specifier.startsWith("@"));
  expect(siblings.filter((sibling) => !/\/(display|helpers|io|tib-\w+)$/.test(sibling))).toEqual(
    [],
  );
});

test.each(["eval-quality", "judge-calibration"])(
  "%s touches no file, process or socket",
  (name) => {
    expect(
      importsOf(name).filter((specifier) =>
        /^node:(fs|child_process|net|https?)\b/.test(specifier),
      ),
    ).toEqual([]);
  },
);

/** What a case meets between its file and its verdict. */
const CORE = {
  contracts: /^(?:model|short-form)\//,
  targets: /^(?:session\.ts|rules\.ts|(?:arms|calls|plan)\/)/,
  "eval-quality": /^(?:checks|catch|trial|score)\//,
  evaluators: /^(?!records\/)/,
  trials: /^(?:execution|lifecycle|calibration)\//,
  runs: /^(?!version-1\/)/,
};
const LONG_FORM_NAME =
  /^(?:Contract|CoverageGap|Leg|Operation|Policy|Preflight(?:Plan|Check)|Probe|Signature|operationOf|probesToFileUnder|probesOf)$/;

test.each(Object.entries(CORE))("the core of %s imports nothing of the long form", (name, core) => {
  const source = join(repositoryRoot, "packages", name, "src");
  const files = readdirSync(source, { recursive: true, encoding: "utf8" }).filter(
    (file) => core.test(file) && /(?<!\.test|\.fixtures)\.ts$/.test(file),
  );
  const found = files.flatMap((file) =>
    [
      ...readFileSync(join(source, file), "utf8").matchAll(
        /(?:\{([^{}]*)\} from |import\()"([^"]+)"/g,
      ),
    ]
      .flatMap(([, names = "", specifier]) => [specifier, ...names.split(/[\s,]+/)])
      .filter((word) => LONG_FORM_NAME.test(word) || /\/(?:long-form|contract)\//.test(word))
      .map((word) => `${file}: ${word}`),
  );
  expect(files.length).toBeGreaterThan(3);
  // The type of an evaluation's one optional part.
  expect(found).toEqual(name === "contracts" ? ["model/evaluation.ts: Contract"] : []);
});
