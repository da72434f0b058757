import { InputError } from "@plumbline/io";
import { describe, expect, test } from "vitest";
import { publicFaults, withoutHeldOut } from "./held-out.js";

test("a held-out check is not quoted by the results from before redaction", () => {
  const outcome = { status: "violated", expected: "a total of 4,217", actual: "none" };
  const record = {
    armId: "clean",
    index: 1,
    transcript: { steps: [{ output: "4,217", observation: { observationId: "trial-1-S-9" } }] },
    judgment: { dispositions: [], findings: [], grades: {} },
    checked: { checks: { "O-009": outcome }, signatures: {} },
  };
  const heldOutPlan = { stepIds: [], expectationIds: ["O-009"] };
  const evaluation = { defects: [], cases: [], criteria: [], heldOutPlan };
  const run = {
    evaluation,
    manifest: { refused: [] },
    recordOf: () => record,
    results: [],
    openTrials: [],
  };
  expect(JSON.stringify(withoutHeldOut(run).recordOf(record))).not.toContain("4,217");
});

test.each([
  [["S-9"], false],
  [[], true],
])("with the held-out steps %j, a blocked address is shown: %s", (stepIds, isShown) => {
  const heldOutPlan = { stepIds, expectationIds: ["O-009"] };
  const evaluation = { defects: [], cases: [], criteria: [], heldOutPlan };
  const manifest = { refused: [], blockedConnections: ["The sandbox blocked shop.test:443"] };
  const shown = withoutHeldOut({ evaluation, manifest, results: [], openTrials: [] });
  const [notice] = shown.manifest.blockedConnections;
  expect(notice).toContain("The sandbox blocked");
  expect(notice.includes("shop.test")).toBe(isShown);
});

test("an arm that cannot be prepared quotes no held-out step or leg, and all else", () => {
  const defects = [{ id: "P-009", armId: "mutated", heldOut: true }];
  const evaluation = { defects, heldOutPlan: { stepIds: ["quokka"] } };
  const problem = (rule, place, message) => ({ file: "evaluation.json", rule, place, message });
  const error = new InputError([
    { ...problem("forbidden-target", "step quokka", "QUOKKA is not listed"), entryId: "quokka" },
    problem("forbidden-target", "leg quokka", "QUOKKA is not listed"),
    { ...problem("forbidden-target", "step shared", "HOME is not listed"), entryId: "shared" },
    problem("environment", undefined, "TOKEN is not set"),
  ]);
  const { message } = publicFaults(error, { id: "mutated" }, evaluation);
  expect(message).toMatch(/held-out step.*P-009.*HOME is not listed.*TOKEN is not set/s);
  expect(message).not.toMatch(/quokka/i);
});

describe("a reason", () => {
  const shown = (reason, heldOutPlan) => {
    const expectations = ["O-001", "O-009"].map((id) => ({ id, description: `About ${id}.` }));
    const evaluation = {
      cases: [{ id: "plan", steps: [], expectations }],
      criteria: [],
      defects: [
        { id: "P-002", armId: "open", heldOut: false },
        { id: "P-009", armId: "hidden", heldOut: true },
      ],
      heldOutPlan,
    };
    const failures = [
      { expectationId: "O-001", actual: "the judge refused" },
      { expectationId: "O-009", actual: "4,217" },
    ];
    const results = [{ armId: "clean", failures, errors: [], grades: {} }];
    const lists = { reasons: [reason], warnings: [reason], weaknesses: [reason] };
    const score = { ...lists, unchanged: [], defects: [] };
    const run = { evaluation, manifest: { refused: [] }, results, openTrials: [], score };
    const { reasons, warnings, weaknesses } = withoutHeldOut(run).score;
    expect([warnings, weaknesses]).toEqual([reasons, reasons]);
    return reasons[0];
  };
  const plan = { stepIds: [], expectationIds: ["O-009"] };
  const of = (id) => ({ expectationId: id, description: `About ${id}.` });

  test.each([
    { code: "not-judged", expectationIds: ["O-001", "O-009"] },
    { code: "not-scored", of: of("O-009"), problem: "the judge refused" },
    { code: "not-scored", problem: 'a finding quotes "4,217"' },
    { code: "stored", text: "O-009 failed" },
    { code: "yet-to-be-written", parts: [{ answer: "4,217" }] },
  ])("that may quote the held-out plan is hidden: %j", (reason) => {
    expect(shown({ ...reason, about: "P-002" }, plan)).toEqual({
      code: "held-out",
      about: "P-002",
    });
    expect(shown(reason, undefined)).toEqual(reason);
  });

  test.each([
    { code: "not-scored", of: of("O-001"), problem: "the judge refused", index: 1 },
    { code: "defects-missed", defectIds: ["P-009"], defects: 2 },
  ])("that repeats only what is public is shown: %j", (reason) => {
    expect(shown(reason, plan)).toEqual(reason);
  });

  test("about a held-out defect is hidden, whatever it holds", () => {
    expect(shown({ code: "missed", about: "P-009", failingAnyway: [] })).toEqual({
      code: "held-out",
      about: "P-009",
    });
  });
});
