import { readFileSync } from "node:fs";
import { join } from "node:path";
import { formatProblem } from "@plumbline/io";
import { writeFiles } from "@plumbline/test-support";
import { DEFECT_PROBE, exampleWith, GAMEABILITY, LABELS } from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";
import { problemsIn } from "./example.fixtures.js";

const MUTATION = "mutations/M-001.mutation.json";
const HELD_OUT = { "evaluation.json": { heldOutProbes: ["P-003"] } };
const BAD_MUTATION = { [MUTATION]: '{"find": quokka}' };

const faultsIn = async (folder, options) =>
  (await problemsIn(folder, options)).map(formatProblem).join("\n");
const faultsWith = (...edits) => faultsIn(exampleWith(...edits));

test.for([
  [DEFECT_PROBE, []],
  [MUTATION, []],
  ["corpus/gameability/P-003.json", [GAMEABILITY]],
])("%#: no fault in any key or text of %s quotes it", async ([file, edits]) => {
  const folder = exampleWith(...edits, HELD_OUT);
  const text = readFileSync(join(folder, file), "utf8");
  const printed = [];
  for (const { 0: string, index } of text.matchAll(/"(?:[^"\\]|\\.)*"/g)) {
    const end = index + string.length - 1;
    writeFiles(folder, { [file]: `${text.slice(0, end)}quokka${text.slice(end)}` });
    printed.push(await faultsIn(folder));
  }
  expect(printed.join()).toContain(`${file}: [`);
  expect(printed.join()).not.toContain("quokka");
});

test("a fault keeps its file, rule, and line or place, in every partition", async () => {
  const selector = { inputBinding: { stdin: { quokka: 1 } } };
  const edit = { [DEFECT_PROBE]: { "defectSignature.condition.selector": selector } };
  const folder = exampleWith(HELD_OUT, edit, BAD_MUTATION);
  for (const partition of ["development", "held-out"]) {
    expect(await problemsIn(folder, { partition })).toMatchObject([
      {
        file: DEFECT_PROBE,
        rule: "schema",
        place: "defectSignature.condition.selector.inputBinding.stdin",
      },
      { file: MUTATION, rule: "json", line: 1 },
    ]);
    expect(await faultsIn(folder, { partition })).not.toContain("quokka");
  }
});

test.for([
  { "evaluation.json": '{"heldOutProbes": ["P-003"],}' },
  { "evaluation.json": { heldOutProbes: "P-003" } },
  { "evaluation.json": { heldoutProbes: ["P-003"] } },
  { ...HELD_OUT, [DEFECT_PROBE]: '{"mutation": "M-001", quokka}' },
])("%#: a fault in what says that it is held out reveals nothing", async (edit) => {
  const faults = await faultsWith(edit, BAD_MUTATION);
  expect(faults).toContain(`${MUTATION}:1: [json]`);
  expect(faults).not.toContain("quokka");
});

test("what development uses too is quoted", async () => {
  expect(await faultsWith(BAD_MUTATION)).toContain("quokka");
  const probe = readFileSync(join(exampleWith(), DEFECT_PROBE), "utf8");
  const twin = { "probes/P-004.probe.json": probe };
  expect(await faultsWith(HELD_OUT, twin, BAD_MUTATION)).toContain("quokka");
  expect(await faultsWith(HELD_OUT, { "probes/P-001.probe.json": { quokka: 1 } })).toContain(
    "quokka",
  );
});

test("a label that cannot be parsed is quoted unless it may be a held-out criterion's", async () => {
  const labels = { [LABELS]: '{"response": quokka}' };
  const partitionPlan = { developmentOnlySteps: [], heldOutPlan: "corpus/held-out/plan.json" };
  const folder = exampleWith(HELD_OUT, labels, { "evaluation.json": { partitionPlan } });
  const faults = await faultsIn(folder, { partition: "development" });
  expect(faults).toContain(`${LABELS}:1: [judge-calibration]`);
  expect(faults).not.toContain("quokka");
  expect(await faultsWith(HELD_OUT, labels)).toContain("quokka");
});
