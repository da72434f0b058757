import { type Criterion, type Example, exampleKey, type Grade } from "@plumbline/contracts";
import type { Evaluator, Grading } from "@plumbline/evaluators";
import type { Judge } from "@plumbline/judge-calibration";
import pLimit from "p-limit";
import { callsToGrade } from "./count.js";

/** A labelled example without its label, and its place among its criterion's labels. */
type Question = { example: Example } & Omit<Grading, "repeat">;

/**
 * Gives the judge for a criterion, which asks about each example once for each repeat. All of them
 * share one limit, and stop at the first fault.
 */
export type Judges = (criterion: Criterion) => Judge<Question>;

export function judgesOf(evaluator: Evaluator, concurrency: number, onCall?: () => void): Judges {
  // A scorer that needs no slot has a pool of its own, which the margin keeps full.
  const slots = pLimit(needsSlots(evaluator) ? concurrency : concurrency * 4);
  const halt = new AbortController();
  const ask = async (criterion: Criterion, example: Example, grading: Grading): Promise<Grade> => {
    halt.signal.throwIfAborted();
    const grade = await evaluator.grade(criterion, example, grading).catch((error) => {
      halt.abort(error);
      throw error;
    });
    for (let calls = callsToGrade(criterion, example); calls > 0; calls--) onCall?.();
    return grade;
  };
  return (criterion) => {
    const asked = new Map<string, Promise<Grade>>();
    return ({ example, ...grading }, { repeat }) => {
      const key = `${repeat} ${exampleKey(criterion, example)}`;
      const grade = asked.get(key) ?? slots(ask, criterion, example, { ...grading, repeat });
      asked.set(key, grade);
      return grade;
    };
  };
}

export function needsSlots({ scorers }: Evaluator): boolean {
  return scorers.some(({ needs }) => needs?.slot);
}
