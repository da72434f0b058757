import { type Case, type Criterion, isIdentical, type Label, pairIn } from "@plumbline/contracts";
import { count } from "@plumbline/helpers";
import { isLabelOf } from "../rates/outputs.js";
import { MOST_SKIPPED } from "../rates/pass-rates.js";
import { type Draw, isTunedOn, populationOf, randomStart } from "../rates/population.js";
import type { Run } from "../run/stored-run.js";
import { valueOfChoice } from "./changes.js";
import { pairPopulationOf } from "./pair-draws.js";

/** What a label and the judge say of one output: whether it passes. Of a pair: what it is worth. */
export type Mark =
  | { status: "labelled"; row: Label; label: number; judge: number; isOutdated: boolean }
  | { status: "skipped" | "tuned" | "nothing-to-label" };

/** The marks on the first variant's and a further one's output, or on their one pair, case by case. */
export type PairedSample = Mark[][];

type Reading = { worthOf(level: number): number; isOutdated: boolean };

/**
 * The start of `order` on which a criterion's labels are a random sample for both variants. Or
 * why there is none.
 */
export function pairedSample(
  run: Run,
  order: readonly Case[],
  criterion: Criterion,
  variantId: string,
): PairedSample | string {
  const marksIn = <One extends Draw<unknown>>(
    draws: One[],
    read: (draw: One) => Reading,
  ): Mark[] | string => {
    if (!draws.some(({ label }) => label && label.fit !== "reused"))
      return "none were drawn from one of the two variants, as it and the cases now stand";
    const sample = randomStart(draws);
    if (typeof sample === "string") return sample;
    const marks = new Map(
      sample.map((draw) => [draw.case.id, markOn(run, criterion, draw, read(draw))]),
    );
    const last = sample.at(-1);
    const size =
      last === draws.at(-1) ? order.length : order.findIndex(({ id }) => id === last?.case.id) + 1;
    return order.slice(0, size).map(({ id }) => marks.get(id) ?? { status: "nothing-to-label" });
  };
  const found = criterion.compares
    ? [
        marksIn(pairPopulationOf(run, criterion, variantId).draws, ({ label }) => ({
          worthOf: (choice) => (label?.isSwapped ? -1 : 1) * valueOfChoice(choice),
          isOutdated: !!label?.isOutdated,
        })),
      ]
    : [undefined, variantId].map((id) =>
        marksIn(populationOf(run, criterion, id).draws, ({ label, readOutput }) => {
          const labelled = label && criterion.labels[label.index];
          return {
            worthOf: (level) => Number(level >= criterion.passLevel),
            isOutdated: !!labelled && !isLabelOf(labelled, readOutput(), criterion),
          };
        }),
      );
  const problem = found.find((one) => typeof one === "string");
  if (problem) return problem;
  const sides = found.filter((one) => typeof one !== "string");
  const length = Math.min(...sides.map((marks) => marks.length));
  const sample = Array.from({ length }, (_, place) => sides.flatMap((marks) => marks[place] ?? []));
  const [skipped, differing] = [count(sample, isSkipped), count(sample, mayDiffer)];
  if (skipped <= MOST_SKIPPED * differing) return sample;
  return `${skipped} of the ${differing} cases drawn on which the variants differ lack a label`;
}

export function isSkipped(marks: readonly Mark[]): boolean {
  return marks.some(({ status }) => status === "skipped");
}

export function isTuned(marks: readonly Mark[]): boolean {
  return marks.some(({ status }) => status === "tuned");
}

/** One answer from both has one label, and tells nothing of what skipping may hide. */
function mayDiffer([first, second]: Mark[]): boolean {
  if (first?.status === "labelled" && second?.status === "labelled")
    return first.row !== second.row;
  return [first, second].some((one) => one && one.status !== "nothing-to-label");
}

function markOn(run: Run, criterion: Criterion, draw: Draw<unknown>, reading: Reading): Mark {
  if (isTunedOn(draw, criterion)) return { status: "tuned" };
  const { key, labels, compares } = criterion;
  const { index = -1 } = draw.label ?? {};
  const judge = run.calibration?.criteria.find((one) => one.key === key)?.items[index]?.actualLevel;
  const row = labels[index];
  if (compares && row && isIdentical(pairIn(row.example))) return { status: "nothing-to-label" };
  if (!row || typeof judge !== "number") return { status: "skipped" };
  const { isOutdated } = reading;
  return {
    status: "labelled",
    row,
    label: reading.worthOf(row.expectedLevel),
    judge: reading.worthOf(judge),
    isOutdated,
  };
}
