import { hasReasoningMark, withoutReasoning } from "@plumbline/io";
import type { Case } from "./case.js";
import type { Evaluation } from "./evaluation.js";
import type { Transcript } from "./transcript.js";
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
export function readAgain(
  { steps }: Transcript,
  theCase: Case,
  { read: paths }: Pick<Evaluation, "read">,
): Transcript {
  const isPart = (paths?.output ?? paths?.messages) !== undefined;
  const read = steps.map((step) => {
    const { output: stored, stdout } = step.observation;
    if (stored === undefined) return step;
    const output = answerIn(stdout.kind === "text" && !isPart ? stdout.value : stored, theCase);
    return { ...step, output, observation: { ...step.observation, output } };
  });
  return { steps: read };
}
