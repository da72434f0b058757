import {
  allLabels,
  type Criterion,
  comparable,
  evidenceFor,
  type Json,
  type Label,
  labelledChoice,
  type Pair,
  pairExample,
  pairIn,
} from "@plumbline/contracts";
import { groupBy } from "@plumbline/helpers";
import type { SampleItem } from "./sample.js";

/** `level` is the blind one, and reads for the order in which the item shows a pair. */
export type GivenLevel = Pick<Label, "source" | "drawnFrom"> & { level: number };

const indexes = new WeakMap<readonly Label[], Map<string, Label[]>>();

/** The label that another level for this item would contradict: its case's, or else a written example's. */
export function givenLevel(criterion: Criterion, item: SampleItem): GivenLevel | undefined {
  const index = indexes.get(criterion.labels) ?? indexOf(criterion);
  indexes.set(criterion.labels, index);
  const own = item.row.drawnFrom;
  const keys = [`case ${own?.caseId}`, textKey(item.evidence, item.pair)];
  for (const label of keys.flatMap((key) => index.get(key) ?? [])) {
    const { source, drawnFrom, expectedLevel } = label;
    const isThisDraw = drawnFrom?.run === own?.run && drawnFrom?.population === own?.population;
    const level = levelFor(criterion, label, item) ?? (isThisDraw ? expectedLevel : undefined);
    if (level !== undefined) return { source, drawnFrom, level };
  }
  return undefined;
}

function indexOf(criterion: Criterion): Map<string, Label[]> {
  return groupBy(allLabels(criterion), ({ drawnFrom, example }) =>
    drawnFrom
      ? `case ${drawnFrom.caseId}`
      : textKey(
          evidenceFor(criterion, () => example.observation),
          criterion.compares && pairIn(example),
        ),
  );
}

function textKey(evidence: Json | undefined, pair: Pair | undefined): string {
  return `text ${(pair ? [pair.first, pair.second] : [evidence]).map(comparable).sort()}`;
}

function levelFor(criterion: Criterion, label: Label, item: SampleItem): number | undefined {
  const { row, pair, evidence } = item;
  const { example, expectedLevel } = label;
  if (pair) {
    const blind = { ...label, correctedLevel: undefined };
    return labelledChoice({ labels: [blind] }, pairExample({ ...row, ...pair }));
  }
  const parts = [
    [evidenceFor(criterion, () => example.observation), evidence],
    [example.input, row.input],
    [example.reference, row.reference],
    ...(criterion.columns ?? []).map((name) => [example.columns?.[name], row.columns?.[name]]),
  ];
  return parts.every(([a, b]) => comparable(a) === comparable(b)) ? expectedLevel : undefined;
}
