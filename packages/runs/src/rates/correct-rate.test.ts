import { expect, test } from "vitest";
import { correctRate } from "./correct-rate.js";

/** 1,000 cases, of which every tenth is labelled. Each argument says which of them pass. */
function corrected({ judge, person, check = () => true, every = 10, isOutdated = false }) {
  const cases = Array.from({ length: 1000 }, (_, n) => n);
  const trials = cases.map((n) => ({
    caseId: `${n}`,
    failed: [...(judge(n) ? [] : ["ok"]), ...(check(n) ? [] : ["check"])],
    grades: { ok: { status: "graded", level: Number(judge(n)), note: "" } },
  }));
  const labels = cases
    .filter((n) => n % every === 0)
    .map((n) => ({
      caseId: `${n}`,
      expected: Number(person(n)),
      actual: Number(judge(n)),
      isOutdated,
    }));
  return correctRate(trials, [{ key: "ok", passLevel: 1, labels }]);
}

const from = (first) => (n) => n >= first;

test("a lenient judge's rate goes down, and a strict one's up", () => {
  expect(corrected({ judge: from(100), person: from(200) })).toBeCloseTo(0.8);
  expect(corrected({ judge: from(200), person: from(100) })).toBeCloseTo(0.9);
});

test("the judge's errors count only in cases that nothing else fails", () => {
  expect(corrected({ judge: from(0), person: from(100), check: from(100) })).toBeCloseTo(0.9);
  expect(corrected({ judge: from(100), person: from(0), check: from(100) })).toBeCloseTo(0.9);
});

test("a sample that happens to hold no failure does not lift the rate", () => {
  const passes = (n) => n % 10 !== 5;
  expect(corrected({ judge: passes, person: passes })).toBeCloseTo(0.9);
  const strict = (n) => passes(n) && n !== 0;
  expect(corrected({ judge: strict, person: passes })).toBeCloseTo(0.909);
});

test("labels on other outputs than this run's can lower the rate, and cannot lift it", () => {
  expect(corrected({ judge: from(100), person: from(200), isOutdated: true })).toBeCloseTo(0.8);
  expect(corrected({ judge: from(200), person: from(100), isOutdated: true })).toBeCloseTo(0.8);
});

test("fewer than 20 labels correct nothing", () => {
  expect(corrected({ judge: from(0), person: from(500), every: 100 })).toBeUndefined();
});
