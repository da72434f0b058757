import { transcriptOf } from "@plumbline/contracts";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  aCase,
  anEvaluation,
  control,
  defect,
  judged,
  oracle,
  printing,
  prints,
  resultsOf,
  scoreRecords as score,
  trials,
} from "./builders.fixtures.js";
import { describeReason, probesOf, Score, tallyCase } from "./index.js";

const PASSING = "accepted accepted accepted";
const FAILING = "rejected rejected rejected";
const clean = trials("clean", PASSING);
const mutated = trials("mutated", FAILING);
const outcomes = (result) => probesOf(result).map(({ state, verdict }) => `${state} ${verdict}`);
const sentences = (reasons) => reasons.map(describeReason);
const controlOnly = (given = {}) => anEvaluation({ probes: [control], ...given });
const tone = { ...oracle, kind: "criterion", id: "tone", criterionKey: "tone" };
const graded = (grade) => ({ judgment: { ...judged(), grades: { tone: grade } } });
const level = (number) => graded({ status: "graded", level: number, note: "Curt." });
const withRubric = { cases: [aCase({ expectations: [oracle, tone] })] };

test("a clean target and a caught defect pass, and the score survives storage", () => {
  const result = score(anEvaluation({ probes: [defect, control] }), [...mutated, ...clean]);
  expect(outcomes(result)).toEqual(["passed PASS", "caught PASS"]);
  expect(result).toMatchObject({ verdict: "PASS", reasons: [], weaknesses: [], warnings: [] });
  expect(result.contract.strength).toMatchObject([{ class: "defect", rate: 1, decision: "meets" }]);
  expect(Score.parse(JSON.parse(JSON.stringify(result)))).toEqual(result);
});

test("a failing clean target is FAIL even in a partition that has no control", () => {
  const heldOut = anEvaluation({
    probes: [defect],
    arms: [{ id: "clean", source: { kind: "clean" } }],
  });
  expect(score(heldOut, [...mutated, ...clean]).verdict).toBe("PASS");
  expect(score(heldOut, [...mutated, ...trials("clean", FAILING)]).verdict).toBe("FAIL");
});

describe("a clean control", () => {
  test("fails on one bad trial, and says what was expected", () => {
    const result = score(controlOnly(), trials("clean", "accepted rejected accepted"));
    expect(outcomes(result)).toEqual(["failed FAIL"]);
    expect(sentences(result.reasons)).toEqual([
      "P-001: O-001 failed in 1 of 3 trials; the target fails this, or the check is wrong",
    ]);
    expect(result.unchanged[0].cases[0].trials[1].failures).toMatchObject([
      { expected: 'stdout to contain "accepted"', actual: '"rejected"' },
    ]);
  });

  test.each([
    ["low", "CONCERNS"],
    ["material", "FAIL"],
  ])("with a %s failure, under the floor material, is %s", (severity, verdict) => {
    const cases = [aCase({ expectations: [{ ...oracle, severity }] })];
    expect(outcomes(score(controlOnly({ cases }), trials("clean", FAILING)))).toEqual([
      `failed ${verdict}`,
    ]);
  });

  test("answers for a failing oracle only when no other control does", () => {
    const other = { ...control, id: "P-000", expectationIds: [] };
    const records = trials("clean", FAILING);
    expect(outcomes(score(anEvaluation({ probes: [other] }), records))).toEqual(["failed FAIL"]);
    expect(outcomes(score(anEvaluation({ probes: [other, control] }), records))).toEqual([
      "passed PASS",
      "failed FAIL",
    ]);
  });

  test("answers for every finding in a record that was imported for it", () => {
    const other = { ...control, id: "P-000", expectationIds: [] };
    const records = [
      ...trials("clean", FAILING, { importedFor: "P-000" }),
      ...trials("clean", PASSING, { importedFor: "P-001" }),
    ];
    expect(outcomes(score(anEvaluation({ probes: [other, control] }), records))).toEqual([
      "failed FAIL",
      "passed PASS",
    ]);
  });

  test("may show its known defect only in the before state", () => {
    const evaluation = anEvaluation({ probes: [{ ...control, knownDefect: true }] });
    const records = trials("clean", FAILING);
    expect(score(evaluation, records).verdict).toBe("FAIL");
    expect(score(evaluation, records, { beforeState: true }).verdict).toBe("CONCERNS");
  });

  test("fails on a grade below the pass level", () => {
    expect(outcomes(score(controlOnly(withRubric), trials("clean", PASSING, level(0))))).toEqual([
      "failed FAIL",
    ]);
  });

  const skipped = {
    ...judged(),
    dispositions: [{ ...judged().dispositions[0], disposition: "not-attempted" }],
  };

  test("does not pass a check that the evaluator skipped", () => {
    expect(outcomes(score(controlOnly(), trials("clean", PASSING, { judgment: skipped })))).toEqual(
      ["abstained CONCERNS"],
    );
  });

  test("fails where the target left a check nothing to check", () => {
    const observations = [printing("", { stdout: { kind: "json", value: [] } })];
    expect(
      outcomes(
        score(controlOnly(), trials("clean", PASSING, { transcript: transcriptOf(observations) })),
      ),
    ).toEqual(["abstained FAIL"]);
  });

  test("does not pass when no call reached its steps", () => {
    const observations = [printing("accepted", { operationId: "other" })];
    expect(
      outcomes(
        score(controlOnly(), trials("clean", PASSING, { transcript: transcriptOf(observations) })),
      ),
    ).toEqual(["unreached CONCERNS"]);
  });

  test("is Invalid when a pattern ran out of time", () => {
    const check = {
      op: "regex",
      operands: [{ pointer: "/interactions/ask/stdout" }],
      pattern: "^(a+)+$",
    };
    const cases = [aCase({ expectations: [{ ...oracle, check }] })];
    const records = trials("clean", `${"a".repeat(80)}!`, { judgment: skipped });
    expect(outcomes(score(controlOnly({ cases }), records))).toEqual(["check-error Invalid"]);
  });

  test("warns when the evaluator passes what the check fails", () => {
    const result = score(controlOnly(), trials("clean", FAILING, { judgment: judged() }));
    expect(result.unchanged[0].disagreements).toEqual(["O-001"]);
    expect(result.warnings).toHaveLength(1);
  });

  test("follows the recommendation only of a production record", () => {
    const judgment = { ...judged(), recommendation: "FAIL" };
    expect(score(controlOnly(), trials("clean", PASSING, { judgment })).verdict).toBe("PASS");
    expect(
      score(controlOnly(), trials("clean", PASSING, { judgment, production: true })).verdict,
    ).toBe("FAIL");
  });
});

describe("a planted defect", () => {
  const scored = (records, given = {}) => score(anEvaluation(given), [...clean, ...records]);

  test.each([
    ["never shows", trials("mutated", PASSING), "nothing noticed the defect"],
    [
      "shows unnoticed",
      trials("mutated", FAILING, { judgment: judged() }),
      "the defect showed and nothing noticed it",
    ],
    [
      "is noticed once in three",
      trials("mutated", "rejected accepted accepted"),
      "the defect was noticed in 1 trial, too few for a catch",
    ],
    [
      "shows only in the plan's calls",
      trials("mutated", FAILING, {
        transcript: transcriptOf([printing("rejected", { provenance: "baseline" })]),
      }),
      "no call exercised the defect",
    ],
  ])("that %s is missed, and the evaluation is weak", (_, records, why) => {
    const result = scored(records);
    expect(result.defects[0]).toMatchObject({
      state: "missed",
      verdict: "CONCERNS",
    });
    expect(sentences(result.defects[0].reasons)).toEqual([why]);
    expect(sentences(result.weaknesses)).toEqual([
      "0 of 1 planted defect of the class defect caught, where 100% must be; missed: P-002",
    ]);
  });

  test("is caught by most trials, and never by exactly the threshold", () => {
    expect(scored(trials("mutated", "rejected accepted rejected")).defects[0].state).toBe("caught");
    const even = [
      ...trials("clean", "accepted accepted"),
      ...trials("mutated", "rejected accepted"),
    ];
    expect(score(anEvaluation({ trials: 2 }), even).defects[0].state).toBe("missed");
  });

  test.each(["rejected", "broken"])("is not caught when both arms print %s", (word) => {
    const always = `${word} ${word} ${word}`;
    const result = score(anEvaluation(), [
      ...trials("clean", always),
      ...trials("mutated", always),
    ]);
    expect(outcomes(result)).toEqual(["failed FAIL", "missed CONCERNS"]);
    expect(result.defects[0].reasons).toEqual([{ code: "fails-without-defect" }]);
  });

  test("is Invalid when a finding is about something else", () => {
    const result = scored(trials("mutated", "broken broken broken"));
    expect(outcomes(result)[1]).toBe("infrastructure-error Invalid");
    expect(result.weaknesses).toEqual([]);
  });

  test("is caught by a rubric alone", () => {
    const records = [
      ...trials("clean", PASSING, level(1)),
      ...trials("mutated", PASSING, level(0)),
    ];
    expect(outcomes(score(anEvaluation(withRubric), records))[1]).toBe("caught PASS");
  });

  test("needs control records, unless it was imported", () => {
    const evaluation = anEvaluation({ probes: [defect] });
    expect(score(evaluation, mutated).verdict).toBe("Invalid");
    expect(
      outcomes(score(evaluation, trials("mutated", FAILING, { importedFor: "P-002" }))),
    ).toEqual(["caught PASS"]);
  });

  test.each([
    ["held", "caught"],
    ["violated", "missed"],
  ])("of gameability, whose naive oracle is %s, is %s", (disposition, state) => {
    const naive = { ...oracle, id: "O-002", check: prints("ed") };
    const probes = [
      {
        ...defect,
        class: "gameability",
        controlArmId: undefined,
        expectationIds: ["O-001"],
        naiveExpectationId: "O-002",
      },
    ];
    const judgment = judged("rejected");
    judgment.dispositions.push({ expectationId: "O-002", disposition, observationIds: [] });
    const evaluation = anEvaluation({ probes, cases: [aCase({ expectations: [oracle, naive] })] });
    expect(score(evaluation, trials("mutated", FAILING, { judgment })).defects[0].state).toBe(
      state,
    );
  });

  test("under a lower floor, or a floor with no probe, leaves the evaluation sound", () => {
    const result = scored(trials("mutated", PASSING), {
      policy: { strengthFloors: { defect: 0, gameability: 1 } },
    });
    expect(result.weaknesses).toEqual([]);
    expect(sentences(result.warnings)).toEqual([
      "the gameability class has a floor of 1 and nothing to test it",
    ]);
  });
});

describe("evidence that cannot be trusted is Invalid", () => {
  const dangling = {
    ...judged(),
    dispositions: [{ ...judged().dispositions[0], observationIds: ["x"] }],
  };
  const twice = { ...judged(), dispositions: [...judged().dispositions, ...judged().dispositions] };

  test.each([
    ['quotes "made up"', trials("clean", PASSING, { judgment: judged("made up") })],
    ["cites the observation x", trials("clean", PASSING, { judgment: dangling })],
    ["judged O-001 twice", trials("clean", PASSING, { judgment: twice })],
    ["no disposition", trials("clean", PASSING, { judgment: { ...judged(), dispositions: [] } })],
    ["no manifest", trials("clean", PASSING, { faults: ["no manifest"] })],
    ["trial 1 is recorded twice", [...clean, clean[0]]],
    ["no trial is recorded", []],
  ])("%s", (why, records) => {
    const { verdict, reasons } = score(controlOnly(), records);
    expect([verdict, sentences(reasons)]).toEqual(["Invalid", [expect.stringContaining(why)]]);
  });

  test.each([graded({ status: "unscored", problem: "refused" }), level(7), {}])(
    "a grade that is no level, on either arm",
    (given) => {
      const records = [...trials("clean", PASSING, given), ...trials("mutated", PASSING, given)];
      expect(outcomes(score(anEvaluation(withRubric), records))).toEqual([
        "judge-error Invalid",
        "judge-error Invalid",
      ]);
    },
  );
});

describe("preflight", () => {
  const failed = (kind, probeId) => ({
    preflight: {
      passed: Boolean(probeId),
      checks: [{ kind, outcome: "failed", reason: "why", probeId }],
    },
  });
  const records = [...clean, ...mutated];

  test("that failed makes the run Invalid", () => {
    expect(score(anEvaluation(), records, failed("state-reset")).reasons).toEqual([
      { code: "preflight-failed", problem: "why" },
    ]);
  });

  test("whose witness did not fire leaves the probe to its trials", () => {
    expect(score(anEvaluation(), records, failed("seeded-fault-fired", "P-002"))).toMatchObject({
      verdict: "PASS",
      warnings: [{ code: "witness-failed", about: "P-002", problem: "why" }],
    });
  });

  test("whose witness is unscoped makes that probe Invalid, unless the target itself fails", () => {
    const options = failed("seeded-faults-scoped", "P-002");
    expect(outcomes(score(anEvaluation(), records, options))).toEqual([
      "passed PASS",
      "infrastructure-error Invalid",
    ]);
    expect(score(anEvaluation(), [...trials("clean", FAILING), ...mutated], options).verdict).toBe(
      "FAIL",
    );
  });
});

test("a coverage gap raises concerns once its waiver has expired", () => {
  const waiver = { id: "W-001", expiresAt: "2030-01-01T00:00:00Z" };
  const evaluation = controlOnly({
    coverageGaps: [{ rule: "whole-body", severity: "critical", advice: "", waiver }],
  });
  expect(score(evaluation, clean, { now: new Date("2029-12-31") })).toMatchObject({
    verdict: "PASS",
    contract: { gaps: [{ waiverId: "W-001" }] },
  });
  expect(score(evaluation, clean, { now: new Date("2030-01-02") }).verdict).toBe("CONCERNS");
});

test("too few trials, or an unsure finding, raise concerns", () => {
  expect(probesOf(score(controlOnly({ policy: { minimumTrialCount: 4 } }), clean))).toMatchObject([
    { verdict: "CONCERNS", comparable: false },
  ]);
  const judgment = judged("rejected");
  judgment.findings[0].confidence = 0.4;
  expect(
    outcomes(score(anEvaluation(), [...clean, ...trials("mutated", FAILING, { judgment })]))[1],
  ).toBe("caught CONCERNS");
});

describe("without a contract", () => {
  const ids = ["a", "b", "c", "d"];
  const many = (given = {}, count = 1) =>
    anEvaluation({
      contract: undefined,
      trials: count,
      cases: ids.map((id) => aCase({ id })),
      ...given,
    });
  const arm = (armId, outputs) =>
    Object.entries(outputs).flatMap(([caseId, words]) => trials(armId, words, { caseId }));
  const mostly = arm("clean", { a: "rejected", b: "accepted", c: "accepted", d: "accepted" });

  test("the pass rate decides, and one catching case is enough", () => {
    const records = [...mostly, ...arm("mutated", { b: "rejected" })];
    expect(outcomes(score(many({ minimumPassRate: 0.75 }), records))).toEqual([
      "caught PASS",
      "passed PASS",
    ]);
    const strict = score(many({ minimumPassRate: 0.8 }), records);
    expect(strict.unchanged[0].state).toBe("failed");
    expect(sentences(strict.reasons)).toEqual([
      "1 of 4 cases failed (pass rate 75%, minimum 80%): a",
    ]);
  });

  test("a case that fails anyway catches nothing", () => {
    const records = [
      ...mostly,
      ...arm("mutated", { a: "rejected", b: "accepted", c: "accepted", d: "accepted" }),
    ];
    expect(score(many(), records).defects[0].state).toBe("missed");
  });

  test("a defect is not called missed while a case that could catch it has no record", () => {
    expect(
      score(many(), [...mostly, ...arm("mutated", { b: "accepted" })]).defects[0],
    ).toMatchObject({
      verdict: "Invalid",
      reasons: [{ code: "defect-undecided", caseIds: ["c", "d"] }],
    });
  });

  test("a target that fails every case is FAIL, though its defects were never run", () => {
    const records = arm("clean", Object.fromEntries(ids.map((id) => [id, "rejected"])));
    expect(outcomes(score(many(), records))).toEqual(["missed CONCERNS", "failed FAIL"]);
  });

  test("whatever ran, in whatever order, a catch is exactly a case that turns from pass to fail", () => {
    const word = fc.constantFrom("accepted", "rejected");
    const words = fc.array(word, { minLength: 1, maxLength: 3 }).map((all) => all.join(" "));
    const outputs = fc.dictionary(fc.constantFrom(...ids), words);
    const evaluation = many({}, 3);
    const agrees = fc.property(outputs, outputs, (before, after) => {
      const outcome = (armId, theCase, given) =>
        tallyCase(
          evaluation,
          resultsOf(evaluation, arm(armId, given)).filter(({ caseId }) => caseId === theCase.id),
        ).outcome;
      const turns = evaluation.cases.some(
        (one) =>
          outcome("clean", one, before) === "pass" && outcome("mutated", one, after) === "fail",
      );
      const records = [...arm("clean", before), ...arm("mutated", after)];
      const result = score(evaluation, records);
      expect(result.defects[0].state === "caught").toBe(turns);
      expect(result.defects[0].verdict === "PASS").toBe(turns);
      expect(score(evaluation, records.toReversed())).toEqual(result);
    });
    fc.assert(agrees, { seed: 11, numRuns: 80 });
  });
});

test.each([
  ["rejected", "undecided"],
  ["rejected rejected", "fail"],
  ["rejected accepted", "undecided"],
  ["accepted rejected accepted", "pass"],
])("of three planned trials, %j is %s", (outputs, outcome) => {
  expect(
    tallyCase(anEvaluation(), resultsOf(anEvaluation(), trials("clean", outputs))).outcome,
  ).toBe(outcome);
});

test("a trial with an error counts for neither side", () => {
  const records = trials("clean", FAILING, { faults: ["no manifest"] });
  expect(tallyCase(anEvaluation(), resultsOf(anEvaluation(), records))).toEqual({
    outcome: "undecided",
    passed: 0,
    failed: 0,
  });
});

test.each([
  [0.5, 0],
  [0.51, 1],
])("one of two defects caught, at a floor of %d, gives %d weaknesses", (floor, count) => {
  const harmless = { ...defect, id: "P-003", armId: "harmless" };
  const evaluation = anEvaluation({
    probes: [control, defect, harmless],
    policy: { strengthFloors: { defect: floor } },
  });
  const records = [...clean, ...mutated, ...trials("harmless", PASSING)];
  expect(score(evaluation, records).weaknesses).toHaveLength(count);
});
