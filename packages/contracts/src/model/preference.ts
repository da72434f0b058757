import type { Criterion, Example } from "./criterion.js";
import type { Json } from "./json.js";
import { createObservation } from "./observation.js";
import { visibleText } from "./visible-text.js";

/** The levels of a preference: which of two answers is better. They are no scale. */
export const Choice = { tie: 0, first: 1, second: 2 } as const;
export type Choice = (typeof Choice)[keyof typeof Choice];

/** Each choice's name, at its level. */
export const CHOICE_NAMES = ["tie", "first", "second"] as const;

/** Two answers to one input. */
export type Pair = { first: string; second: string };

type WithCriteria = { criteria: readonly Criterion[] };

export function preferencesOf({ criteria }: WithCriteria): Criterion[] {
  return criteria.filter(({ compares }) => compares);
}

export function rubricsOf({ criteria }: WithCriteria): Criterion[] {
  return criteria.filter(({ compares }) => !compares);
}

/**
 * What a preference grades. The first answer stands where a rubric's response does.
 *
 * @example
 * await evaluator.grade(helpful, pairExample({ input, first, second }), { index: 0, repeat: 1 });
 */
export function pairExample(pair: Pair & { input?: Json; reference?: string }): Example {
  const observation = createObservation({
    observationId: "pair",
    interfaceId: "pair",
    operationId: "pair",
    output: pair.first.trim(),
  });
  const { input, reference } = pair;
  return { observation, input, reference, columns: { second: pair.second.trim() } };
}

export function pairIn({ observation, columns }: Example): Pair {
  return { first: observation.output ?? "", second: columns?.second ?? "" };
}

/** The same choice, once the two answers have changed places. */
export function swapChoice(choice: number): Choice {
  if (choice === Choice.first) return Choice.second;
  return choice === Choice.second ? Choice.first : Choice.tie;
}

/** Whether a reader could not tell the two apart. Such a pair is a tie, and no judge is asked. */
export function isIdentical({ first, second }: Pair): boolean {
  return visibleText(first).trim() === visibleText(second).trim();
}
