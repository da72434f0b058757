import { createObservation, loadEvaluation } from "@plumbline/contracts";
import { tempFolder } from "@plumbline/test-support";
import { expect } from "vitest";
import { explainCheck, formatExplanation } from "./explain-check.js";
import { resolveCheck } from "./resolve-check.js";

/**
 * Loads one expectation, in YAML or as an object, which may use the CSV cell `{{cell}}`. Gives a
 * function from a call's outcome to the first failure, or to `undefined` where all holds.
 */
export async function checker(
  expectation,
  { cell = "", target = "{ command: cat }", redact } = {},
) {
  const written = typeof expectation === "string" ? `{ ${expectation} }` : ascii(expectation);
  const { evaluation } = await loadEvaluation(
    tempFolder({
      "evaluation.yaml": `target: ${target}\ncases: c.csv\nexpect: [${written}]`,
      "c.csv": `input;cell\nx;"${cell.replaceAll('"', '""')}"`,
    }),
  );
  // As a run's snapshot stores them.
  const expectations = JSON.parse(JSON.stringify(evaluation.cases[0].expectations));
  return (output, seen = {}) => {
    const ids = { observationId: "o", interfaceId: "target", operationId: "call" };
    const call = createObservation({ ...ids, output, exitCode: 0, ...seen });
    const evidence = { observations: { call }, redact };
    const resolutions = expectations.map(({ check }) => resolveCheck(check, evidence).resolution);
    expect(resolutions).not.toContain("insufficient-evidence");
    const failed = expectations[resolutions.indexOf("false")];
    const explanation = failed && explainCheck(failed.check, evidence);
    return explanation && formatExplanation(explanation);
  };
}

/** Whether an answer meets an expectation, and whether it meets that expectation under `not`. */
export async function verdictOf(expectation, output, options = {}) {
  const negated =
    typeof expectation === "string" ? `${expectation}, not: true` : { ...expectation, not: true };
  const [plain, opposite] = await Promise.all(
    [expectation, negated].map((one) => checker(one, options)),
  );
  const [holds, fails] = [plain(output) === undefined, opposite(output) === undefined];
  expect(holds && fails).toBe(false);
  return holds || fails ? holds : "neither";
}

function ascii(value) {
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escaped);
}
