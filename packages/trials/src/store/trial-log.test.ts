import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createObservation, loadEvaluation, stepOf } from "@plumbline/contracts";
import { RunFolder, readRun, StoredTrials, scoreRecords, TrialLog } from "@plumbline/runs";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { runEvaluation } from "../run/run-evaluation.js";

const OUTPUTS = ["Paris, naïve 🗼", "Lisbon"];

async function finishedRun() {
  const cases = OUTPUTS.map((output, n) => ({ id: `c${n}`, output }));
  const settings = { target: "recorded", cases, expect: [{ contains: "Paris" }] };
  const run = await runEvaluation(
    await loadEvaluation(tempFolder({ "evaluation.yaml": settings })),
  );
  const folder = await RunFolder.open(run.directory);
  return { run, folder, journal: join(run.directory, "trials.jsonl") };
}

const stepWith = (given, more = {}) => ({
  ...stepOf(
    createObservation({ observationId: "o", interfaceId: "i", operationId: "p", ...given }),
  ),
  ...more,
});

test("a recorded output that passes is stored once", async () => {
  const { folder } = await finishedRun();
  const files = Object.keys(folder.manifest.evidence);
  const stored = files.map((name) => readFileSync(folder.path(name), "utf8")).join();
  expect(stored.split(OUTPUTS[0])).toHaveLength(2);
});

test("every step of a transcript comes back, also after a line that a kill cut short", async () => {
  const { run, folder, journal } = await finishedRun();
  const steps = [
    stepWith({ output: "é", stdout: { kind: "text", value: "é\n" }, exitCode: 0 }),
    stepWith({ output: "", stdout: { kind: "text", value: " " }, finish: "refusal" }),
    stepWith(
      { output: "{}", stdout: { kind: "json", value: {} } },
      { id: "turn-3", toolCalls: [], context: ["a\u2028b"], reasoning: "so", durationMs: 0 },
    ),
  ];
  appendFileSync(journal, '{"kind":"obs');
  const log = await TrialLog.open(folder, run.evaluation);
  const trial = { armId: "clean", caseId: "c0", index: 2 };
  log.append({ kind: "observed", ...trial, transcript: { steps } });
  log.close();
  for (const read of [log, await StoredTrials.read(folder)])
    expect(read.observed(trial)).toEqual({ transcript: { steps } });
});

test("each trial is judged on its latest answer, in memory or in the journal", async () => {
  const { run, folder } = await finishedRun();
  const { judgment, checked, transcript } = run.recordOf(run.results[0]);
  const log = await TrialLog.open(folder, run.evaluation);
  const trialAt = (index) => ({ armId: "clean", caseId: "c0", index });
  const answer = (index, reasoning) => {
    const steps = [{ ...transcript.steps[0], reasoning }];
    log.append({ kind: "observed", ...trialAt(index), transcript: { steps }, checked });
  };
  const late = Array.from({ length: 100 }, (_, n) => n + 4);
  answer(2, "answer 2");
  answer(3, "é".repeat(9_000_000));
  for (const index of [3, ...late]) answer(index, `answer ${index}`);

  for (const index of [2, 3, ...late]) {
    const trial = trialAt(index);
    expect(log.observed(trial).transcript.steps[0].reasoning).toBe(`answer ${index}`);
    log.append({ kind: "judged", ...trial, judgment });
    expect(log.result(trial)).toMatchObject({ ...trial, failures: [] });
  }
  log.close();
});

test("the verdict needs only the stored results", async () => {
  const { run, folder, journal } = await finishedRun();
  const lines = readFileSync(journal, "utf8").trim().split("\n").map(JSON.parse);
  const results = lines.filter(({ kind }) => kind !== "observed");
  writeFileSync(journal, results.map(({ judgment, ...line }) => JSON.stringify(line)).join("\n"));
  await expect(readRun(folder)).rejects.toThrow("differs from what the run wrote");

  await folder.update({ evidence: await folder.digestEvidence() });
  const read = await readRun(folder);
  expect(scoreRecords(read)).toEqual(run.score);
  expect(() => read.recordOf(read.results[0])).toThrow("holds no transcript of the case c0");
});
