import { type Edits, equals, HTTP, OPERATION, read } from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";
import { contractOf } from "../example.fixtures.js";

const RESPONSE = `${OPERATION}.responseDescriptor`;
const contract = (values: Edits[string]) => ({ "contract.json": values });
const gaps = async (...edits: Edits[]) =>
  (await contractOf(...edits)).coverageGaps.map(({ rule }) => rule);

test.for<[string[], Edits[string]]>([
  [["success-indicator-separation"], { [`${RESPONSE}.channelRoles`]: null }],
  [["success-indicator-separation"], { "oracles.0.direction": { evidenceTargets: [] } }],
  [["whole-body"], { [`${RESPONSE}.requiredKeys`]: ["status", "message"] }],
  [["malformed-input"], { "interactionPlan.1.inputBinding": {} }],
  [["per-record", "omission-and-completeness"], { [`${RESPONSE}.collectionLocations`]: undefined }],
  [["sibling-cross-check"], { siblingGroups: undefined }],
  [["sibling-cross-check"], { "siblingGroups.parameters": [["total", "weight"]] }],
  [["state-change-read-back"], { [`${OPERATION}.stateChangeMarker`]: true }],
])("%#: %s", async ([rules, edit]) => {
  expect(await gaps(contract(edit))).toEqual(rules);
});

test("a collection is covered by a quantifier, and complete once it meets its set", async () => {
  const expectedCardinality = { mode: "at-most", max: 3 };
  const declared = contract({
    referenceSets: { fees: { keys: ["amount"], members: [{ amount: 0 }] } },
    [`${RESPONSE}.collectionLocations`]: [
      { pointer: "/fee", expectedCardinality, referenceSet: "fees" },
    ],
  });
  const each = (predicate: object) =>
    contract({
      "oracles.0.check.operands.1": {
        op: "for-all",
        collection: read("at-limit", "stdout/fee"),
        predicate,
      },
    });
  const element = { pointer: "@/" };
  const inSet = { op: "set-membership", operands: [element, { referenceSet: "fees" }] };
  expect(await gaps(declared)).toEqual(["per-record", "omission-and-completeness"]);
  expect(await gaps(declared, each(equals(element, 0)))).toEqual(["omission-and-completeness"]);
  expect(await gaps(declared, each(inSet))).toEqual([]);
});

test("a write that is read back, by one oracle, closes two gaps", async () => {
  const names = ["quote", "version"].map((operationId) => ({ interfaceId: "shop", operationId }));
  const siblings = contract({ "siblingGroups.operations": [names] });
  const readBack = contract({
    "interactionPlan.2": { stepId: "after", after: "at-limit", ...names[1] },
    "oracles.0.check.operands": [
      read("at-limit", "call-inputs/body/total"),
      read("after", "response-body"),
    ],
  });
  const before = await gaps(...HTTP, siblings);
  const after = await gaps(...HTTP, siblings, readBack);
  const closed = before.filter((rule) => !after.includes(rule));
  expect(closed).toEqual(["sibling-cross-check", "state-change-read-back"]);
});

test("a gap carries advice, and its waivers in the order written", async () => {
  const waivers = [2001, 2099].map((year) => ({
    id: `W-${year}`,
    rule: "sibling-cross-check",
    rationale: "There is one operation.",
    approval: "the team",
    expiresAt: `${year}-01-01T00:00:00Z`,
  }));
  expect((await contractOf(contract({ waivers, siblingGroups: null }))).coverageGaps).toMatchObject(
    [
      {
        severity: "critical",
        advice: expect.stringContaining("siblingGroups"),
        waiver: { id: "W-2001" },
        laterWaivers: [{ id: "W-2099" }],
      },
    ],
  );
});
