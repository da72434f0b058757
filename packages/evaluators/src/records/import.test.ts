import { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ForbiddenInput, loadEvaluation } from "@plumbline/contracts";
import { assessTrial, checkTrial, describeReason, score } from "@plumbline/eval-quality";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { answering, evaluationFile, evaluatorFor } from "../builders.fixtures.js";
import { calibrationInputs, sealRecords, withOmittedChecks } from "../index.js";

const RECORD = "records/clean/record-1.json";
const MANIFEST = "records/clean/isolation-manifest.json";
const JUDGMENTS = "records/calibration-judgments.json";
const OTHER_DIGEST = `sha256:${"0".repeat(64)}`;
const observationIds = ["trial-1-call"];

const judgment = {
  dispositions: [
    { expectationId: "succeeds", disposition: "held", observationIds },
    { expectationId: "accepts", disposition: "violated", observationIds, note: "Refused." },
  ],
  findings: [
    {
      expectationId: "accepts",
      summary: "Refused.",
      confidence: 1,
      severity: "critical",
      observationIds,
      quotes: [{ quote: "no", channel: "stdout" }],
    },
  ],
  grades: { tone: { status: "graded", level: 1, note: "Polite." } },
  recommendation: "FAIL",
};

async function sealed(given = {}) {
  const file = evaluationFile({ evaluator: { kind: "records", records: "records" } });
  const folder = tempFolder({ "evaluation.yaml": file, "shop.js": "" });
  const loaded = await loadEvaluation(folder);
  const { items } = await calibrationInputs(loaded);
  await sealRecords(loaded, {
    evaluator: { evaluatorIdentity: "harness", modelSnapshot: "none" },
    withheld: ForbiddenInput.options,
    trials: [{ probeId: "clean", index: 1, observations: [answering("no")], judgment }],
    calibration: items.map((item, position) => ({ ...item, answer: [1, null][position] })),
    ...given,
  });
  const read = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const edit = (name, changes) => writeFiles(folder, { [name]: { ...read(name), ...changes } });
  const { evaluation } = loaded;
  const [theCase] = evaluation.cases;
  const completed = async () =>
    (await evaluatorFor(loaded)).records.map((one) => {
      const record = { ...one, checked: checkTrial(evaluation, theCase, one.transcript) };
      return { ...record, judgment: withOmittedChecks(evaluation, theCase, record) };
    });
  const verdict = async () => {
    const scored = score(
      evaluation,
      (await completed()).map((one) => assessTrial(evaluation, theCase, one)),
    );
    return { ...scored, reasons: scored.reasons.map(describeReason) };
  };
  return { folder, loaded, read, edit, completed, verdict };
}

test("what a harness seals is imported unchanged, with its calibration answers", async () => {
  const { loaded } = await sealed();
  const { records, grade } = await evaluatorFor(loaded);
  expect(records).toMatchObject([{ importedFor: "clean", caseId: "one", index: 1, faults: [] }]);
  expect(records[0].judgment).toEqual(judgment);
  const [criterion] = loaded.evaluation.criteria;
  expect(await grade(criterion, undefined, { index: 0 })).toMatchObject({ level: 1 });
  expect(await grade(criterion, undefined, { index: 1 })).toMatchObject({ status: "unscored" });
});

test("the calibration inputs hold no label, and the digests that the files must carry", async () => {
  const { loaded, read } = await sealed();
  const inputs = await calibrationInputs(loaded);
  expect(inputs.scorerConfigurationDigest).toBe(read(JUDGMENTS).scorerConfigurationDigest);
  const { contractDigest, sealedBriefDigest } = read(RECORD);
  expect(inputs).toMatchObject({ contractDigest, sealedBriefDigest });
  expect(JSON.stringify(inputs)).not.toMatch(/level/i);
});

test("files that do not belong together are all named in one pass", async () => {
  const { loaded, read, edit } = await sealed();
  edit(RECORD, {
    sealedBriefDigest: OTHER_DIGEST,
    evaluatorConfigurationDigest: OTHER_DIGEST,
    conditionArm: "x",
    caseId: "y",
  });
  edit(JUDGMENTS, {
    scorerConfigurationDigest: OTHER_DIGEST,
    items: read(JUDGMENTS).items.reverse(),
  });
  const { problems } = await evaluatorFor(loaded).catch((error) => error);
  expect(problems.map(({ file, place }) => [file, place])).toEqual([
    [JUDGMENTS, "scorerConfigurationDigest"],
    [JUDGMENTS, "items"],
    [RECORD, "sealedBriefDigest"],
    [RECORD, "evaluatorConfigurationDigest"],
    [RECORD, "conditionArm"],
    [RECORD, "caseId"],
  ]);
});

test("answers given under another minimum, and a probe without records, are refused", async () => {
  const { loaded } = await sealed({ trials: [] });
  loaded.evaluation.calibration.minimumAgreement = 0.5;
  await expect(evaluatorFor(loaded)).rejects.toThrow(
    /MinimumAgreement" must be 0.5\n.*one sealed record/,
  );
});

test.each([
  [MANIFEST, { violation: "read the labels" }, "reports a violation"],
  [MANIFEST, { observedMounts: ["/home"] }, "mount outside allowlist: /home"],
  [MANIFEST, { runId: "another" }, "differ in their runId"],
  [RECORD, { contractDigest: OTHER_DIGEST }, "made for another contract"],
  [RECORD, { judgeResults: [] }, "tone was not scored"],
  [RECORD, { observations: [answering("yes")] }, 'quotes "no"'],
])("%s with %j makes the run Invalid", async (file, changes, why) => {
  const { edit, verdict } = await sealed();
  edit(file, changes);
  expect(await verdict()).toMatchObject({
    verdict: "Invalid",
    reasons: expect.arrayContaining([expect.stringContaining(why)]),
  });
});

test("so does an evaluator that saw the labels, or a set without a manifest", async () => {
  const { folder, verdict } = await sealed({ withheld: ForbiddenInput.options.slice(0, -1) });
  expect((await verdict()).reasons).toEqual([
    expect.stringContaining("human-labels was not withheld"),
  ]);
  rmSync(join(folder, MANIFEST));
  expect((await verdict()).reasons).toEqual([
    expect.stringContaining("there is no isolation-manifest.json"),
  ]);
});

test("a default check that the harness leaves out is resolved on import", async () => {
  const own = { ...judgment, dispositions: judgment.dispositions.slice(1) };
  const trials = [{ probeId: "clean", index: 1, observations: [answering("no")], judgment: own }];
  const [record] = await (await sealed({ trials })).completed();
  expect(record.judgment.dispositions).toContainEqual(judgment.dispositions[0]);
});

const trial = { probeId: "clean", index: 1, observations: [answering("no")], judgment };
const judging = (changes) => ({ trials: [{ ...trial, judgment: { ...judgment, ...changes } }] });

test.each([
  [{ evaluator: { evaluatorIdentity: "harness" } }, "evaluator.modelSnapshot: is required"],
  [{ withheld: undefined }, "withheld: is required (a list)"],
  [{ isolaton: { violation: "read the labels" } }, "has no key isolaton"],
  [{ calibration: [{ answer: "1" }] }, "calibration[0].answer: must be a number"],
  [{ trials: [{ ...trial, index: 0 }] }, "trials[0].index"],
  [
    { trials: [{ ...trial, probeId: "P-9" }] },
    "trials[0].probeId: must be one of the probes: clean",
  ],
  [{ trials: [{ ...trial, caseId: "two" }] }, "trials[0].caseId"],
  [{ trials: [trial, { ...trial, caseId: "one" }] }, "trials[1].index: is given twice"],
  [
    { trials: [{ ...trial, observations: [answering("no", { stdout: "no" })] }] },
    "trials[0].observations[0].stdout: must be an object",
  ],
  [judging({ finding: [] }), "has no key finding"],
  [judging({ grades: { tone: 1 } }), "judgment.grades.tone: must be an object"],
  [judging({ grades: { ton: judgment.grades.tone } }), "grades.ton: must be one of the case's"],
  [judging({ findings: [{ ...judgment.findings[0], quotes: [] }] }), "must quote the evidence"],
  [
    judging({ dispositions: [{ ...judgment.dispositions[1], expectationId: "accept" }] }),
    "dispositions[0].expectationId: must be one of the case's checks: succeeds, accepts",
  ],
])("a harness's mistake is named in its own terms: %#", async (given, message) => {
  await expect(sealed(given)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(message),
  });
});

test("sealing again removes the probe's earlier records, and a refused call changes nothing", async () => {
  const { folder, loaded } = await sealed({ trials: [trial, { ...trial, index: 2 }] });
  writeFiles(folder, { "records/clean/notes.txt": "mine" });
  const names = () => readdirSync(join(folder, "records/clean"));
  const run = { evaluator: { evaluatorIdentity: "h", modelSnapshot: "none" }, withheld: [] };
  await expect(sealRecords(loaded, { ...run, trials: [trial, trial] })).rejects.toThrow("twice");
  expect(names()).toContain("record-2.json");
  await sealRecords(loaded, { ...run, trials: [trial] });
  expect(names()).toEqual(["isolation-manifest.json", "notes.txt", "record-1.json"]);
});

test.each([
  [{ output: "accepted" }, "PASS"],
  [{ output: "no" }, "FAIL"],
  [{ stdout: { kind: "text", value: "accepted" } }, "Invalid"],
])("a short form's check that the harness leaves out, on %j, gives %s", async (answer, verdict) => {
  const ids = { observationId: "trial-1-call", interfaceId: "target", operationId: "call" };
  const observations = [{ ...ids, exitCode: 0, ...answer }];
  const run = await sealed({
    trials: [{ ...trial, observations, judgment: { grades: judgment.grades } }],
  });
  expect((await run.verdict()).verdict).toBe(verdict);
});

test("a violation that is filed under an unknown ID is never a pass", async () => {
  const { edit, verdict } = await sealed();
  const misfiled = { oracleId: "accept", disposition: "violated", observationIds, note: null };
  edit(RECORD, {
    observations: [answering("accepted")],
    findings: [],
    oracleDispositions: [misfiled],
  });
  expect((await verdict()).verdict).toBe("Invalid");
});

test("the records folder may be missing until a run, but may not lie behind a link", async () => {
  const file = evaluationFile({ evaluator: { kind: "records", records: "out/records" } });
  const folder = tempFolder({ "evaluation.yaml": file, "shop.js": "" });
  await expect(evaluatorFor(await loadEvaluation(folder))).rejects.toThrow("run the harness");
  symlinkSync(tempFolder(), join(folder, "out"));
  await expect(loadEvaluation(folder)).rejects.toThrow("reached through no link");
});
