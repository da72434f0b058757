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

/** Two variants' answers. Where it is `settled`, no judge or person is needed. */
export type TrialPair =
  | { example: Example; settled?: undefined }
  | { example?: Example; settled: { choice: Choice; reason: string } };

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
    return { settled: { choice: Choice.tie, reason: "Neither gave a whole answer." } };
  if (before.callFailed || after.callFailed) {
    const choice = before.callFailed ? Choice.second : Choice.first;
    return { settled: { choice, reason: "Only one gave a whole answer." } };
  }
  const [first = "", second = ""] = [before, after].map((one) =>
    answerIn(log.record(one).transcript.steps),
  );
  const example = pairExample({ input, reference, first, second });
  if (!isIdentical({ first, second })) return { example };
  return { example, settled: { choice: Choice.tie, reason: "The answers are the same." } };
}

/** Two conversations part ways, so each is given whole. Without words, the calls are the answer. */
export function answerIn(steps: readonly Step[]): string {
  const said = steps.map((step) => {
    const calls = step.toolCalls?.map(({ name, arguments: given }) => ({ name, arguments: given }));
    return step.output || !calls?.length ? step : { ...step, output: JSON.stringify(calls) };
  });
  return said.length > 1 ? readableText(dialogueOf(said)) : (said[0]?.output ?? "");
}
