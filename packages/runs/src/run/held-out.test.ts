import { InputError } from "@plumbline/io";
import { expect, test } from "vitest";
import { publicFaults, withoutHeldOut } from "./held-out.js";

test("a held-out check is not quoted by the results from before redaction", () => {
  const outcome = { status: "violated", expected: "a total of 4,217", actual: "none" };
  const record = {
    armId: "clean",
    observations: [],
    judgment: { dispositions: [], findings: [], grades: {} },
    unredacted: { checks: { "O-009": outcome }, signatures: {} },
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
    problem("forbidden-target", "step quokka", "QUOKKA is not listed"),
    problem("forbidden-target", "leg quokka", "QUOKKA is not listed"),
    problem("forbidden-target", "step shared", "HOME is not listed"),
    problem("environment", undefined, "TOKEN is not set"),
  ]);
  const { message } = publicFaults(error, { id: "mutated" }, evaluation);
  expect(message).toMatch(/held-out step.*P-009.*HOME is not listed.*TOKEN is not set/s);
  expect(message).not.toMatch(/quokka/i);
});
