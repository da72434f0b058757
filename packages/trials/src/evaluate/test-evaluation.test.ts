import { tempFolder } from "@plumbline/test-support";
import { expect, test, vi } from "vitest";
import { TargetError, testEvaluation } from "../index.js";
import { echo, POLITE, politeJudge } from "./evaluate.fixtures.js";

/** Runs the tests that are defined, as a runner would. `examples/libraries` does so in Vitest itself. */
async function outcomesOf(options) {
  const bodies = new Map();
  await testEvaluation((name, _, body) => bodies.set(name, body), options);
  const outcomes = {};
  for (const [name, body] of bodies) {
    outcomes[name] = "passed";
    const skip = (note) => Object.assign(outcomes, { [name]: `skipped: ${note}` });
    await body({ signal: new AbortController().signal, skip }).catch((error) => {
      expect(error.stack).toContain(import.meta.filename);
      outcomes[name] = `failed: ${error.message}`;
    });
  }
  return outcomes;
}

const WHOLE = "the evaluation passes";
const halfRight = {
  target: echo,
  cases: [
    { id: "a", input: "yes", description: "agrees" },
    { id: "b", input: "no" },
  ],
  expect: { id: "says-yes", contains: "yes" },
};

test("a case's test names what failed, and all tests share one run", async () => {
  const target = vi.fn(echo);
  expect(await outcomesOf({ ...halfRight, target })).toEqual({
    "a: agrees": "passed",
    b: expect.stringMatching(/^failed: says-yes: expected .*"yes".*"no"/),
    [WHOLE]: expect.stringMatching(/^failed: FAIL: 1 of 2 cases passed/),
  });
  expect(target).toHaveBeenCalledTimes(2);
});

test("a caller who forgets to await it still has the test of the whole", async () => {
  const names = [];
  const defining = testEvaluation((name) => names.push(name), halfRight);
  expect(names).toEqual([WHOLE]);
  await defining;
});

test("a failure is skipped only while the minimum is met", async () => {
  expect(await outcomesOf({ ...halfRight, minimumPassRate: 0.5 })).toMatchObject({
    b: expect.stringMatching(/^skipped: within the minimum pass rate: says-yes: /),
    [WHOLE]: "passed",
  });
  expect(await outcomesOf({ ...halfRight, minimumPassRate: 0.6 })).toMatchObject({
    b: expect.stringMatching(/^failed/),
    [WHOLE]: expect.stringMatching(/^failed: .*60/s),
  });
});

test("a failed calibration and an outage fail every test, whatever the minimum", async () => {
  const { env } = await politeJudge(() => 1);
  const judged = { expect: { rubric: "polite" }, rubrics: { polite: POLITE }, env };
  const down = { target: () => Promise.reject(new TargetError("down", { attempts: 1 })) };
  for (const [changes, cause] of [
    [judged, /^failed: .*agreement/s],
    [down, /^failed: .*down/s],
  ]) {
    const outcomes = await outcomesOf({ ...halfRight, ...changes, minimumPassRate: 0 });
    expect(Object.values(outcomes)).toEqual(Array(3).fill(expect.stringMatching(cause)));
  }
});

test("a file's missed defect fails the whole, though its cases pass", async () => {
  const file = tempFolder({
    "reply.txt": "yes, gladly",
    "evaluation.yaml": {
      target: { command: "cat reply.txt" },
      confinement: false,
      cases: [{ id: "a", input: "", expect: { contains: "yes" } }],
      defects: [{ id: "sullen", file: "reply.txt", find: "gladly", replace: "if I must" }],
    },
  });
  expect(await outcomesOf({ file })).toEqual({
    a: "passed",
    [WHOLE]: expect.stringMatching(/^failed: .*sullen/s),
  });
});
