import { expect, test } from "vitest";
import { withoutHeldOut } from "./held-out.js";

test("a held-out check is not quoted by the results from before redaction", () => {
  const outcome = { status: "violated", expected: "a total of 4,217", actual: "none" };
  const record = {
    armId: "clean",
    observations: [],
    judgment: { dispositions: [], findings: [], grades: {} },
    unredacted: { checks: { "O-009": outcome }, signatures: {} },
  };
  const heldOutPlan = { stepIds: [], expectationIds: ["O-009"] };
  const evaluation = { probes: [], cases: [], criteria: [], heldOutPlan };
  const run = { evaluation, manifest: { refused: [] }, records: [record], openTrials: [] };
  expect(JSON.stringify(withoutHeldOut(run))).not.toContain("4,217");
});
