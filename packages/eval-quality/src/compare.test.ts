import { expect, test } from "vitest";
import {
  aCase,
  anEvaluation,
  control,
  defect,
  scoreRecords as score,
  trials,
} from "./builders.fixtures.js";
import { compareScores } from "./index.js";

function defects(caught, given = {}) {
  const names = ["x", "y", "z"];
  const probes = [control, ...names.map((id) => ({ ...defect, id, armId: id }))];
  const records = names.flatMap((id) => trials(id, caught.includes(id) ? "rejected" : "accepted"));
  return score(anEvaluation({ trials: 1, probes, ...given }), [
    ...trials("clean", "accepted"),
    ...records,
  ]);
}

function cases(outputs) {
  const evaluation = anEvaluation({
    contract: undefined,
    probes: [control],
    cases: Object.keys(outputs).map((id) => aCase({ id })),
    minimumPassRate: 0.3,
  });
  return score(
    evaluation,
    Object.entries(outputs).flatMap(([caseId, words]) => trials("clean", words, { caseId })),
  );
}

test.each([
  ["xy", "xy", "equivalent", []],
  ["xy", "x", "a-dominates-b", ["y"]],
  ["x", "xy", "b-dominates-a", []],
  ["x", "yz", "incomparable", ["x"]],
  ["x", "y", "equivalent", ["x"]],
])("catching %s and then %s is %s", (before, after, dominance, lost) => {
  const comparison = compareScores(defects(before), defects(after));
  expect(comparison.dominance).toBe(dominance);
  expect(comparison.regressions.map(({ probeId }) => probeId)).toEqual(lost);
});

test("a case that turns is reported even while the control passes, and shares are paired", () => {
  const [good, bad] = ["accepted accepted accepted", "rejected rejected accepted"];
  const comparison = compareScores(
    cases({ a: good, b: bad, gone: good }),
    cases({ a: bad, b: good, added: bad }),
  );
  expect(comparison).toMatchObject({
    regressions: [{ caseId: "a", message: "O-001 passed 3 of 3 trials and now passes 1 of 3" }],
    improvements: [{ caseId: "b" }],
    cases: [
      { caseId: "a", baseline: 1, current: 1 / 3 },
      { caseId: "b", baseline: 1 / 3, current: 1 },
    ],
  });
});

test("a control that now fails is one regression, which names the expectation", () => {
  const { regressions } = compareScores(
    cases({ a: "accepted accepted accepted" }),
    cases({ a: "no no no" }),
  );
  expect(regressions).toEqual([
    {
      probeId: "clean",
      caseId: "a",
      expectationId: "O-001",
      message: "O-001 passed 3 of 3 trials and now passes 0 of 3",
    },
  ]);
});

test("a probe that only one score has hides no regression", () => {
  const fewer = defects("", { probes: [control, { ...defect, id: "x", armId: "x" }] });
  expect(compareScores(defects("xy"), fewer).regressions).toMatchObject([{ probeId: "x" }]);
});

test("scores of different things are refused, with every reason", () => {
  const other = defects("", {
    partition: "held-out",
    probes: [control, defect],
    catchThreshold: 0.6,
  });
  expect(compareScores(defects("x"), other)).toEqual({
    status: "refused",
    reasons: [
      "the run is Invalid",
      "partition was both and is now held-out",
      "catchThreshold was 0.5 and is now 0.6",
    ],
  });
});
