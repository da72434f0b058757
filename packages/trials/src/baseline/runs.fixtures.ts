import { join } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import { compareRuns, exitCodeOfComparison } from "@plumbline/runs";
import { loopbackJudge, tempFolder, writeFiles } from "@plumbline/test-support";
import { runEvaluation } from "../run/run-evaluation.js";

export const times = (length, make) => Array.from({ length }, (_, n) => make(n));

/** Runs recorded rows, which stand in a file and so may have further columns. */
export async function runOf(rows, settings = {}, { files = {}, env = {} } = {}) {
  const folder = tempFolder();
  writeFiles(folder, {
    "evaluation.yaml": { target: "recorded", cases: "cases.jsonl", ...settings },
    "cases.jsonl": rows.map((row) => JSON.stringify(row)).join("\n"),
    ...files,
  });
  const loaded = await loadEvaluation(join(folder, "evaluation.yaml"));
  const run = await runEvaluation(loaded, { env: { PATH: process.env.PATH, ...env } });
  if (!run.score) throw new Error(run.manifest.outcome.message);
  return run;
}

/** The comparison, with each change as `case/expectation`. */
export function outline(baseline, run) {
  const comparison = compareRuns(baseline, run);
  const named = (changes = []) => changes.map((one) => `${one.caseId}/${one.expectationId}`);
  return {
    ...comparison,
    exit: exitCodeOfComparison(comparison),
    worse: named(comparison.regressions),
    better: named(comparison.improvements),
    chance: named(comparison.withinNoise),
    open: named(comparison.undecided),
  };
}

export const NO_CHANGE = { exit: 0, worse: [], better: [], chance: [], open: [] };

/** A judge that fails `rude`, and also `curt` where the rubric asks for warmth or it is `strict`. */
export async function toneJudge() {
  const { env } = await loopbackJudge(({ user, model }) => {
    const [rubric] = JSON.parse(user.split("Rubrics and evidence (JSON):").at(-1)).rubrics;
    const [{ criterionId, evidence, text }] = rubric.criteria;
    const fails = text.includes("warm") || model === "strict" ? /rude|curt/ : /rude/;
    const score = Number(!fails.test(evidence));
    return { scores: [{ rubricId: rubric.rubricId, criterionId, note: "", score }] };
  });
  return (
    outputs,
    { question = "Is it civil?", model = "mild", labels = "", files, ...more } = {},
  ) =>
    runOf(
      outputs.map((output, n) => ({ id: `c${n}`, output })),
      {
        expect: [{ rubric: "tone" }, { id: "short", not: { contains: "at length" } }],
        rubrics: { tone: { question, levels: { 0: "No.", 1: "Yes." }, labels: "labels.csv" } },
        judge: { minimumAgreement: 0.5, everyLevel: false },
        ...more,
      },
      {
        files: { "labels.csv": `response,level\nkind words,1\nrude words,0\n${labels}`, ...files },
        env: { ...env, JUDGE_MODEL: model },
      },
    );
}
