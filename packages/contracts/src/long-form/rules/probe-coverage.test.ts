import { DEFECT_PROBE, exampleWith, GAMEABILITY } from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";
import { loadEvaluation } from "../../index.js";
import { rulesBrokenBy } from "../example.fixtures.js";

const manifest = (values) => ({ "evaluation.json": values });
const mandatory = (...ids) => manifest({ mandatoryActionBehaviors: ids });
const excluding = (reasons) => manifest({ heldOutCoverageExclusions: reasons });
const ZERO_ACTION = { [DEFECT_PROBE]: { probeClass: "zero-action" } };
const HELD_OUT = manifest({ heldOutProbes: ["P-003"] });
const ON_B_002 = { [DEFECT_PROBE]: { "defects.0.behaviorId": "B-002" } };

test.for([
  [[], [mandatory("B-001"), ZERO_ACTION]],
  [[], [mandatory("B-002"), ZERO_ACTION, ON_B_002]],
  [["mandatory-action"], [mandatory("B-001"), ZERO_ACTION, ON_B_002]],
  [["mandatory-action"], [mandatory("B-001")]],
  [["mandatory-action"], [mandatory("B-009"), ZERO_ACTION]],
  [
    ["mandatory-action"],
    [mandatory("B-002"), { "probes/P-002.probe.json": { probeClass: "zero-action" } }],
  ],
  [
    ["oracle-count"],
    [ZERO_ACTION, ON_B_002, { "contract.json": { "behaviors.1.oracles": ["O-001", "O-002"] } }],
  ],
  [["schema"], [excluding({ "B-001": " " })]],
])("%#: breaks %j", async ([rules, edits]) => {
  expect(await rulesBrokenBy(...edits)).toEqual(rules);
});

test.for([
  [[], []],
  [["B-002"], [HELD_OUT]],
  [["B-002"], [HELD_OUT, GAMEABILITY]],
  [[], [HELD_OUT, ON_B_002]],
  [[], [HELD_OUT, excluding({ "B-002": "A refusal has one form." })]],
  [[], [HELD_OUT, { "contract.json": { "behaviors.1.severity": "low" } }]],
  [["B-009"], [excluding({ "B-009": "It is gone." })]],
])("%#: held-out coverage warns of %j", async ([ids, edits]) => {
  const { warnings } = await loadEvaluation(exampleWith(...edits));
  expect(warnings.map(({ message }) => /B-\d+/.exec(message)[0])).toEqual(ids);
});
