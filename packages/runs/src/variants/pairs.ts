import {
  type Case,
  Choice,
  dialogueOf,
  type Example,
  isIdentical,
  pairExample,
  readableText,
  type Step,
  type Trial,
} from "@plumbline/contracts";
import { counterpartOf } from "../run/variant-run.js";
import type { StoredTrials } from "../store/trial-log.js";

/** Two variants' answers for a judge or a person to compare, or why neither is needed. */
export type TrialPair = { example: Example } | { choice: Choice; reason: string };

/** The first variant's answer, then this trial's. Nothing, unless both have a result. */
export function pairOf(
  { input, reference }: Case,
  trial: Trial,
  log: Pick<StoredTrials, "result" | "record">,
): TrialPair | undefined {
  const [before, after] = [log.result(counterpartOf(trial)), log.result(trial)];
  if (!before || !after) return undefined;
  // Leaving these out would let a variant win by failing wherever it would lose.
  if (before.callFailed && after.callFailed)
    return { choice: Choice.tie, reason: "Neither gave a whole answer." };
  if (before.callFailed || after.callFailed) {
    const choice = before.callFailed ? Choice.second : Choice.first;
    return { choice, reason: "Only one gave a whole answer." };
  }
  const [first = "", second = ""] = [before, after].map((one) =>
    answerIn(log.record(one).transcript.steps),
  );
  return isIdentical({ first, second })
    ? { choice: Choice.tie, reason: "The answers are the same." }
    : { example: pairExample({ input, reference, first, second }) };
}

/** Two conversations part ways, so each is given whole. */
export function answerIn(steps: readonly Step[]): string {
  return steps.length > 1 ? readableText(dialogueOf(steps)) : (steps[0]?.output ?? "");
}
