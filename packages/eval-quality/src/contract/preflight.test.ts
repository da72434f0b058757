import { expect, test } from "vitest";
import { anEvaluation, anOperation, printing, prints } from "../builders.fixtures.js";
import { judgePreflight } from "../index.js";

const call = { interfaceId: "shop", operationId: "review" };
const json = (value) => printing("", { stdout: { kind: "json", value } });

function judge(checks, answers, operation = {}) {
  const legs = Object.keys(answers).map((id) => ({ id, armId: "clean", call }));
  const evaluation = anEvaluation({
    operations: [anOperation(operation)],
    preflight: { legs, checks },
  });
  const answered = Object.entries(answers).filter(([, answer]) => answer);
  const {
    passed,
    checks: [presence, ...results],
  } = judgePreflight(evaluation, Object.fromEntries(answered));
  return { passed, presence, results };
}

test("a leg without an answer fails preflight", () => {
  expect(judge([], { a: undefined })).toMatchObject({
    passed: false,
    presence: { reason: "review gave no answer to a" },
  });
});

test("a target that ignores its input is told what was expected", () => {
  const check = {
    kind: "input-sensitivity",
    ...call,
    legIds: ["a", "b"],
    relation: prints("no", "b"),
  };
  expect(judge([check], { a: printing("yes"), b: printing("no") }).passed).toBe(true);
  expect(judge([check], { a: printing("yes"), b: printing("yes") }).results[0].reason).toBe(
    'review seems to ignore its input: expected stdout of step b to contain "no"; got "yes"',
  );
});

test("state is reset when all but the volatile values return", () => {
  const reset = [{ kind: "state-reset", legIds: ["a", "b"] }];
  const answers = { a: json({ n: 1, rows: [{ at: 1 }] }), b: json({ n: 1, rows: [{ at: 2 }] }) };
  expect(judge(reset, answers).passed).toBe(false);
  expect(judge(reset, answers, { volatilePointers: ["/rows/*/at"] }).passed).toBe(true);
  expect(judge(reset, answers, { stateResetPointers: ["/n"] }).passed).toBe(true);
  expect(judge(reset, answers, { stateResetPointers: ["/rows"] }).passed).toBe(false);
});

test.each([
  [{ exitCode: 0 }, true],
  [{ exitCode: 2 }, false],
  [{ exitCode: null, responseStatus: 302 }, true],
  [{ exitCode: null, responseStatus: 404 }, false],
  [{ exitCode: null, responseStatus: 1 }, false],
  [{ exitCode: 0, responseStatus: 1 }, false],
])("a control leg that gives %j passes: %s", (answer, passed) => {
  expect(
    judge([{ kind: "clean-control", legIds: ["a"] }], { a: printing("", answer) }).passed,
  ).toBe(passed);
});

test.each([
  ["accepted", "rejected", "satisfied", "satisfied"],
  ["accepted", "accepted", "failed", "exempt"],
  ["also rejected", "rejected", "satisfied", "failed"],
  ["rejected", "rejected", "satisfied", "failed"],
])(
  "clean %j and faulty %j: fired %s, scoped %s, and the run goes on",
  (clean, faulty, ...outcomes) => {
    const witness = {
      probeId: "P-002",
      defectId: "D-001",
      legId: "w",
      relation: prints("rejected", "w"),
    };
    const checks = [
      { kind: "seeded-fault-fired", ...witness },
      { kind: "seeded-faults-scoped", ...witness, cleanLegIds: ["a"] },
    ];
    const { passed, results } = judge(checks, { a: printing(clean), w: printing(faulty) });
    expect(results.map(({ outcome }) => outcome)).toEqual(outcomes);
    expect(passed).toBe(true);
  },
);
