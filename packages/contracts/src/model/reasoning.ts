import { hasReasoningMark, withoutReasoning } from "@plumbline/io";
import type { Case } from "./case.js";
import type { Observation } from "./observation.js";
import { withoutEscapeCodes } from "./visible-text.js";

const NAMES_A_MARK = /<\W{0,4}(?:think|channel)|think(?:ing)?\\*[>\]▷]/i;

/**
 * The answer in what a target printed, returned or had recorded, less any reasoning that it passed
 * on from its model. A case that checks for the marks themselves is about that leak, and sees all.
 */
export function answerIn(output: string, testCase: Case | undefined): string {
  if (!hasReasoningMark(output)) return output.trim();
  const isChecked = testCase?.expectations.some(
    (one) => one.kind === "check" && NAMES_A_MARK.test(JSON.stringify(one.check)),
  );
  return (isChecked ? output : withoutReasoning(withoutEscapeCodes(output))).trim();
}

/** Whether reasoning belongs to the answer depends on the case's checks. */
export function readAgain(observation: Observation, theCase: Case): Observation {
  const { output, stdout } = observation;
  if (output === undefined) return observation;
  return {
    ...observation,
    output: answerIn(stdout.kind === "text" ? stdout.value : output, theCase),
  };
}
