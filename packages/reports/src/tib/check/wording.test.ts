import { expect, test } from "vitest";
import { discoveryVerdict } from "../discover/wording.js";
import { withinCaveats } from "./caveats.js";
import { answerLines, differenceWords, verdictOf } from "./wording.js";

const HIGHER = { estimate: 0.1, interval95: [0.05, 0.15], result: "higher" };
const LOWER = { estimate: -0.1, interval95: [-0.16, -0.04], result: "lower" };
const UNCLEAR = { estimate: 0.021, interval95: [-0.01, 0.052], result: "no-clear-difference" };

test("a difference is put in words", () => {
  const exact = { ...UNCLEAR, interval95: [0.021, 0.021], result: "higher", as_sample: UNCLEAR };
  expect([LOWER, UNCLEAR, exact].map((one) => differenceWords(one))).toEqual([
    "10.0 points lower (95% interval 4.0 to 16.0)",
    "no clear difference (+2.1 points, 95% interval -1.0 to +5.2)",
    "2.1 points higher (exact for these documents; as a sample, 95% interval -1.0 to +5.2), which may be chance",
  ]);
});

test.each([
  [{}, "HIGHER"],
  [{ as_sample: UNCLEAR }, "HIGHER, BUT MAY BE CHANCE"],
  [{ corrected: UNCLEAR }, "HIGHER, BUT NOT CLEAR WHEN CORRECTED"],
  [
    { within: { column: "bank", sign_flip: "clear", difference: LOWER } },
    "HIGHER, BUT REVERSED WITHIN BANK",
  ],
  [
    { within: { column: "bank", sign_flip: "none", as_sample: UNCLEAR } },
    "HIGHER, BUT NOT CLEAR WITHIN BANK",
  ],
  [
    { within: { column: "bank", sign_flip: "none", difference: null, as_sample: null } },
    "HIGHER, BUT NOT CLEAR WITHIN BANK",
  ],
  [{ within: { column: "bank", sign_flip: "none", as_sample: HIGHER } }, "HIGHER"],
])("the verdict carries its doubt: %#", (changes, words) => {
  const comparisons = [{ ...HIGHER, as_sample: HIGHER, ...changes }];
  expect(verdictOf({ result: "higher", comparisons }).result).toBe(words);
});

test("a reversal is in the answer's own line, and in the verdict of a discovery", () => {
  const within = { column: "Bank", sign_flip: "clear", difference: LOWER, as_sample: LOWER };
  const condition = {
    groups: ["A", "B"].map((value) => ({ value, rate: 0.5, positives: 1, sampled: 2, unknown: 0 })),
    comparisons: [{ ...HIGHER, group: "B", against: "A", within }],
  };
  expect(answerLines(condition)[0]).toMatch(/higher \(.*\), but reversed within Bank$/);
  expect(discoveryVerdict({ values: ["A", "B"], conditions: [condition] })).toMatchObject({
    tone: "warn",
    result: "1 DIFFERENCE, BUT 1 REVERSED OR NOT CLEAR WITHIN BANK",
  });
});

test("a difference within strata that may be chance gives the interval that says so", () => {
  const within = { column: "Bank", sign_flip: "none", strata: [], compared_share: 1 };
  expect(withinCaveats({ within: { ...within, difference: HIGHER, as_sample: UNCLEAR } })).toEqual([
    "Within the same Bank: 10.0 points higher (95% interval 5.0 to 15.0), which may be chance. As a sample, the 95% interval is -1.0 to +5.2.",
  ]);
});
