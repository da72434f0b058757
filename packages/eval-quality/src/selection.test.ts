import { createCallInputs, withOperations } from "@plumbline/contracts";
import { expect, test } from "vitest";
import { anOperation, aStep, printing } from "./builders.fixtures.js";
import { selectSteps } from "./index.js";

const stdin = { requiredKeys: ["n"], permittedKeys: [], types: { n: "number" } };
const operations = [anOperation({ requestShape: { stdin }, collections: ["/items"] })];
const caseOf = (steps) => ({ steps: withOperations(steps, operations) });
const calls = (...inputs) =>
  inputs.map((n, at) =>
    printing("", {
      observationId: `call-${at + 1}`,
      sequence: at + 1,
      callInputs: createCallInputs({ stdin: { n } }),
      stdout: { kind: "json", value: { next: 7 } },
    }),
  );
const binding = (id, n, given = {}) => aStep({ id, bindings: { stdin: { n } }, ...given });
const bound = (steps, observations) =>
  Object.fromEntries(
    Object.entries(selectSteps(caseOf(steps), observations).observations).map(([id, one]) => [
      id,
      one.observationId,
    ]),
  );

test("steps find their calls by literal, by type and by captured value", () => {
  const steps = [
    binding("follow", { captured: "/interactions/first/stdout/next" }),
    binding("first", { literal: 1 }),
    binding("bad", { matcher: "type-violating" }),
    binding("never", { literal: 99 }),
  ];
  expect(bound(steps, calls(7, 1, "x", 7))).toEqual({
    first: "call-2",
    bad: "call-3",
    follow: "call-4",
  });
});

test("a step after one that was never made matches nothing", () => {
  const steps = [binding("a", { literal: 9 }), binding("b", { literal: 1 }, { after: "a" })];
  expect(bound(steps, calls(1))).toEqual({});
});

test("several matches are ambiguous, unless any will do", () => {
  const steps = [
    binding("one", { matcher: "any" }),
    binding("any", { matcher: "any" }, { cardinality: "any" }),
  ];
  expect(selectSteps(caseOf(steps), calls(1, 2)).ambiguousSteps).toEqual(["one"]);
  expect(bound(steps, calls(1, 2).reverse())).toEqual({ any: "call-1" });
});

test("a plan's own call binds its step, even when an agent repeats it", () => {
  const [planned, repeated] = calls(1, 1);
  const observations = [{ ...planned, observationId: "trial-2-ask" }, repeated];
  expect(bound([binding("ask", { literal: 1 })], observations)).toEqual({ ask: "trial-2-ask" });
});

test("an operation's collections are declared for each of its steps", () => {
  expect(selectSteps(caseOf([aStep()]), []).declaredCollections).toEqual([
    "/interactions/ask/stdout/items",
  ]);
});
