import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import { readRun } from "@plumbline/runs";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { BackgroundCalibration } from "../calibration/background-calibration.js";
import { calibratedBy, statusesOf } from "../calibration/criterion-status.js";
import { findCalibration } from "../calibration/find-calibration.js";
import { labelsToSettle } from "../calibration/settling.js";
import { evaluate } from "../evaluate/evaluate.js";
import { answering, CORRECT, casesOf, isRight, judgeBy } from "../variants/variants.fixtures.js";
import { LabelBook } from "./label-book.js";
import { Labelling } from "./labelling.js";
import { findOutputs } from "./outputs-to-label.js";
import { drawSample } from "./sample.js";

export const WRITTEN = "response,level\nright a,1\nwrong a,0\n";

/** A finished run of twelve cases, of which the odd ones are right, and a file of two written labels. */
export async function labelledProject({ file = "labels.csv", text = WRITTEN, ...options } = {}) {
  const { rubric, keys, env: variables, worthOf = isRight, ...run } = options;
  const correct = { ...CORRECT, labels: file, ...rubric };
  const judge = { minimumAgreement: 0.6, everyLevel: false };
  const graded = { rubrics: { correct }, expect: [{ rubric: "correct" }] };
  const evaluation = { judge, minimumPassRate: 0, ...(keys ?? graded) };
  const folder = tempFolder({ [file]: text, "evaluation.yaml": evaluation });
  const model = await judgeBy(worthOf);
  const env = { ...model.env, ...variables };
  const target = run.variants ? {} : { target: answering((n) => n % 2) };
  await evaluate({ file: folder, env, version: "1", cases: casesOf(12), ...target, ...run });

  const today = async () =>
    (await loadEvaluation(folder, { rubricsOnly: true, labelsOptional: true })).evaluation;
  const calibrated = async () => calibratedBy(await readRun(await findCalibration(folder)));
  return {
    folder,
    env,
    requests: model.requests,
    text: () => readFileSync(join(folder, file), "utf8"),
    write: (content) => writeFiles(folder, { [file]: content }),
    reword: (changes, others) =>
      writeFiles(folder, {
        "evaluation.yaml": {
          ...evaluation,
          ...others,
          rubrics: { correct: { ...correct, ...changes } },
        },
      }),
    /** With a book of its own, as another process has. */
    async start() {
      const outputs = await findOutputs(folder);
      const draw = (criteria) => drawSample(outputs, criteria, 12);
      return new Labelling(draw((await today()).criteria), await LabelBook.open(folder), draw);
    },
    drawn: async () =>
      (await today()).criteria[0].labels
        .filter(({ drawnFrom }) => drawnFrom)
        .map(({ response, expectedLevel }) => [response, expectedLevel]),
    calibrate: () => new BackgroundCalibration(folder, { env }).start(),
    status: async () => statusesOf(await today(), await calibrated())[0],
    async settling(changes) {
      const now = await today();
      return labelsToSettle(now, now.criteria[0], await calibrated(), { ...env, ...changes });
    },
  };
}
