import { allFinished } from "@plumbline/helpers";

/** A choice between two answers as given, and when swapped. Both name the answer, not its place. */
export type Orders = [asGiven: number, swapped: number];

/** A judge's failure is a value of its own, so that it can never pass for a level. */
export type Grade =
  | { status: "graded"; level: number; note: string; orders?: Orders }
  | { status: "unscored"; problem: string };

/**
 * Grades one example, and is never given its label. It is called for every example at once, so it
 * must bound its own concurrency. It rejects only when no call can succeed. `repeat` counts from
 * 1, and belongs in the key of any stored answer.
 */
export type Judge<Example> = (
  example: Example,
  call: { repeat: number; signal?: AbortSignal },
) => Grade | Promise<Grade>;

export type LabelledItem<Example> = { example: Example; expected: number };

export type JudgingOptions<Example> = {
  /** The whole scale, from lowest to highest. */
  levels: readonly number[];
  judge: Judge<Example>;
  signal?: AbortSignal;
  onProgress?: (progress: { done: number; total: number }) => void;
};

/** A level on the scale with the judge's reason, or null with what went wrong. */
export type Answer = { actual: number | null; note: string; orders?: Orders };

function toAnswer(grade: Grade, levels: readonly number[]): Answer {
  if (grade.status === "unscored") return { actual: null, note: grade.problem };
  // Clamping would let a confused judge award the top level.
  return levels.includes(grade.level)
    ? { actual: grade.level, note: grade.note, ...(grade.orders && { orders: grade.orders }) }
    : { actual: null, note: `level ${grade.level} is off the scale` };
}

/** Makes all calls at once, and returns each with its answer. */
export async function askAll<Example, Call extends { example: Example; repeat: number }>(
  calls: readonly Call[],
  { levels, judge, signal, onProgress }: JudgingOptions<Example>,
): Promise<(Call & Answer)[]> {
  signal?.throwIfAborted();
  let done = 0;
  const pending = calls.map(async (call) => {
    const grade = await judge(call.example, { repeat: call.repeat, signal });
    onProgress?.({ done: ++done, total: calls.length });
    return { ...call, ...toAnswer(grade, levels) };
  });
  return allFinished(pending).finally(() => signal?.throwIfAborted());
}
