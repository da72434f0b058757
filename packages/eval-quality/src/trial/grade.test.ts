import { transcriptOf } from "@plumbline/contracts";
import { expect, test } from "vitest";
import {
  aCase,
  anEvaluation,
  control,
  defect,
  printing,
  scoreRecords,
} from "../builders.fixtures.js";
import { assessTrial } from "../scoring.js";

const expectation = {
  kind: "criterion",
  id: "tone",
  criterionKey: "tone",
  behaviorIds: [],
  severity: "material",
  description: "It is polite.",
};

const label = (response, expectedLevel, { caseId, ...shown } = {}) => ({
  example: { observation: printing(response), ...shown },
  response,
  expectedLevel,
  source: { file: "labels.csv", line: 7 },
  drawnFrom: caseId && { run: "earlier", caseId },
});

function labelled(labels, shown = {}, more = {}) {
  const theCase = aCase({ expectations: [expectation], ...shown, rubricColumns: shown.columns });
  const [criterion] = anEvaluation().criteria;
  const columns = shown.columns && Object.keys(shown.columns);
  const criteria = [{ ...criterion, labels, columns }];
  return anEvaluation({ cases: [theCase], criteria, trials: 1, ...more });
}

function record(output, level, armId = "clean") {
  const tone =
    level === null
      ? { status: "unscored", problem: "no reply" }
      : { status: "graded", level, note: "By rule." };
  const judgment = { dispositions: [], findings: [], grades: { tone } };
  return {
    armId,
    caseId: "plan",
    index: 1,
    transcript: transcriptOf([printing(output)]),
    judgment,
  };
}

const failuresOf = (evaluation, trial) =>
  assessTrial(evaluation, evaluation.cases[0], trial).failures;

test("a label fails what the judge passed, says where it is, and leaves the judge's level alone", () => {
  const trial = record("Suit yourself.", 1);
  expect(failuresOf(labelled([label("Suit yourself.", 0)]), trial)).toMatchObject([
    {
      status: "violated",
      actual: `level 0: decided by the label at labels.csv:7, which overrules the judge's level 1 (the answer: "Suit yourself.")`,
    },
  ]);
  expect(trial.judgment.grades.tone.level).toBe(1);
});

test.each([0, null])("a label passes what the judge gave %s", (level) => {
  expect(failuresOf(labelled([label("Cheers.", 1)]), record("Cheers.", level))).toEqual([]);
});

test.each([
  ["other line ends", "one\r\ntwo\r\n", "one\ntwo"],
  ["another Unicode form", "cafe\u0301", "caf\u00e9"],
  ["colour codes", "done", "\x1b[32mdone\x1b[0m"],
])("%s hide no label", (_, written, said) => {
  const evaluation = labelled([label(written, 0, { input: written })], { input: said });
  expect(failuresOf(evaluation, record(said, 1))).toHaveLength(1);
});

test.each([
  [{ input: "Hi" }, { input: "Hi" }, true],
  [{ input: "Hi" }, { input: "Bye" }, false],
  [{ input: "Hi" }, { input: "hi" }, false],
  [{}, { input: "Hi" }, false],
  [{ input: "Hi" }, {}, false],
  [{ input: "42" }, { input: 42 }, true],
  [{ input: '{ "b": 2, "a": 1 }' }, { input: { a: 1, b: 2 } }, true],
  [{ input: '{ "a": 1 }' }, { input: { a: 1, b: 2 } }, false],
  [{ input: "Hi" }, { input: { question: "Hi" } }, true],
  [{ reference: "Yes." }, { reference: "Yes." }, true],
  [{ reference: "Yes." }, { reference: "No." }, false],
  [{}, { reference: "No." }, true],
  [{ reference: "Yes." }, {}, true],
  [{ columns: { topic: "tides" } }, { columns: { topic: "tides" } }, true],
  [{ columns: { topic: "tides" } }, { columns: { topic: "lava" } }, false],
])("a label on %j and a case with %j: it decides, %s", (ofLabel, ofCase, decides) => {
  const evaluation = labelled([label("Sure.", 0, ofLabel)], ofCase);
  expect(failuresOf(evaluation, record("Sure.", 1))).toHaveLength(Number(decides));
});

test("of labels that disagree, the closest decides, or else the judge", () => {
  const fails = (labels, shown, level = 1) =>
    failuresOf(labelled(labels, shown), record("Sure.", level)).length > 0;
  const drawn = [label("Sure.", 1, { caseId: "other" }), label("Sure.", 0, { caseId: "plan" })];
  expect(fails(drawn)).toBe(true);
  expect([0, 1].map((level) => fails(drawn, { id: "third" }, level))).toEqual([true, false]);
  const referenced = [label("Sure.", 1), label("Sure.", 0, { reference: "No." })];
  expect(fails(referenced, { reference: "No." })).toBe(true);
  expect(fails(referenced, { reference: "Maybe." }, 0)).toBe(false);
});

test("a label decides whether a defect is caught", () => {
  const stateOf = (expectedLevel, level) => {
    const probes = [control, { ...defect, signature: undefined }];
    const evaluation = labelled([label("Whatever.", expectedLevel)], {}, { probes });
    const records = [record("Gladly.", 1), record("Whatever.", level, "mutated")];
    return scoreRecords(evaluation, records).defects[0].state;
  };
  expect([stateOf(0, 1), stateOf(1, 0)]).toEqual(["caught", "missed"]);
});
