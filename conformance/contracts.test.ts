import { chmodSync, cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import {
  digestJson,
  loadEvaluation,
  SealedRunRecord,
  writeCorpusIndex,
} from "../packages/contracts/dist/index.js";
import { referenceJson, referencePath } from "./reference.js";

const FOLDERS = "data/tea-folders";

const BOOKKEEPING_FILES = [
  "requirements.md",
  "corpus-index.json",
  "adapter",
  "policy/evaluator-conditions.json",
  "evaluator/LEARNED.md",
];

const BOOKKEEPING_KEYS = new Set(
  `schemaVersion parentDigest revisionCount requirements targetKind interface operationPhases arms
  tiers skillRoot subcommandPaths methods safeMethods contractId sourceSpecDigest requirementLinks
  riskLinks commentary direction witnessId testData scopedResources forbiddenInputs budgets
  safetyLimits requiredEvidence probeStepBound probeId probeClass expectedClean source
  noKnownDefectStatement mutationId mutationSource expectedObservableFailure occurrences policyId
  reExecutionCap remediationCap regexMatchStepBudget`.split(/\s+/),
);

const expectedOf = (name: string) => referenceJson(`${FOLDERS}/${name}/expected.json`);
const folderOf = (name: string) => referencePath(FOLDERS, name, expectedOf(name).evaluation);
const ids = (items: { id: string }[]) => items.map(({ id }) => id);
const filesIn = (folder: string) => readdirSync(folder, { recursive: true, encoding: "utf8" });

function writableCopyOf(name: string): string {
  const root = tempFolder();
  cpSync(referencePath(FOLDERS, name), root, { recursive: true });
  for (const file of ["", ...filesIn(root)]) chmodSync(join(root, file), 0o755);
  return join(root, expectedOf(name).evaluation);
}

const names = readdirSync(referencePath(FOLDERS), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

describe.each(names)("%s", (name) => {
  const { probes, coverageGaps } = expectedOf(name);

  test("loads without a finding, with the recorded probes and coverage gaps", async () => {
    const { evaluation } = await loadEvaluation(folderOf(name));
    expect(ids(evaluation.contract.probes)).toEqual(Object.keys(probes));
    if (coverageGaps)
      expect(evaluation.contract.coverageGaps.map(({ rule }) => rule)).toEqual(coverageGaps);
  });

  test("means the same without its bookkeeping", async () => {
    const folder = writableCopyOf(name);
    for (const file of BOOKKEEPING_FILES)
      rmSync(join(folder, file), { recursive: true, force: true });
    for (const file of filesIn(folder).filter((path) => path.endsWith(".json"))) {
      const text = readFileSync(join(folder, file), "utf8");
      const lean = JSON.parse(text, (key, value) =>
        BOOKKEEPING_KEYS.has(key) ? undefined : value,
      );
      writeFiles(folder, { [file]: lean });
    }
    // An evaluator's brief and digest cover the files as written.
    const { evaluator: _full, ...full } = (await loadEvaluation(folderOf(name))).evaluation;
    const { evaluator: _lean, ...lean } = (await loadEvaluation(folder)).evaluation;
    expect(lean).toEqual(full);
  });
});

test.for(["development", "held-out"] as const)(
  "the %s partition has its probes",
  async (partition) => {
    const { evaluation } = await loadEvaluation(folderOf("held-out"), { partition });
    expect(ids(evaluation.contract.probes)).toEqual(expectedOf("held-out").partitions[partition]);
  },
);

test("the tutorial's index is written byte for byte", async () => {
  const folder = writableCopyOf("tutorial");
  const index = (at: string) => readFileSync(join(at, "corpus-index.json"), "utf8");
  rmSync(join(folder, "corpus-index.json"));
  expect(await writeCorpusIndex(folder)).toBe(
    "sha256:56758abf5e992f92843b86016265b3f51fc20665c03988f4dc40ab3274eb9f98",
  );
  expect(index(folder)).toBe(index(folderOf("tutorial")));
});

test("the tutorial's sealed brief is the recorded one, but for the wording", async () => {
  const folder = writableCopyOf("tutorial");
  const manifest = referenceJson(`${FOLDERS}/tutorial/evaluation/evaluation.json`);
  writeFiles(folder, {
    "evaluation.json": { ...manifest, evaluator: { kind: "records", records: "policy" } },
  });
  const recorded = referenceJson(`${FOLDERS}/tutorial/expected/sealed-evaluator-brief.json`);
  for (const direction of recorded.directions) direction.text = expect.any(String);
  const { evaluator } = (await loadEvaluation(folder)).evaluation;
  expect("brief" in evaluator && evaluator.brief).toEqual(recorded);
});

test.for(["P-001/record-3", "P-002/record-1"])("the sealed record %s reads as it is", (name) => {
  const record = referenceJson(`${FOLDERS}/tutorial/expected/trial-sets/${name}.json`);
  expect(SealedRunRecord.parse(record)).toEqual(record);
});

test.for([
  ["cli-verdict", "aa84c14ee6830cd6ca2e331ae5b4581fbadf8b5245aa2450b90e4dbdf9c9d9bd"],
  ["api-grader", "a2f730f44041a36317f2ca873fca3ff249c5ff06c8129338196f868b5e881a84"],
  ["mcp-grader", "3270d3236c9e14e97c4b487a08fbc87f4340e10f9098b20eed6d527ad376f51b"],
])("the contract %s has its recorded digest", ([name, hex]) => {
  expect(digestJson(referenceJson(`data/contracts/${name}.contract.json`))).toBe(`sha256:${hex}`);
});
