import { count, groupBy } from "@plumbline/helpers";
import { differenceOfRates, type Gate } from "@plumbline/judge-calibration";
import type { State } from "@plumbline/tib-data";
import type { Definition } from "../blind/request.js";
import { type AnnotatorCalibration, gateAnnotator, type Miss } from "../calibration/calibrate.js";
import type { Label, LabelFile } from "../calibration/labels.js";
import type { Annotator, LabelCall } from "./labelling/annotator.js";
import type { MeasureOptions } from "./measure.js";
import type { LabelledDocument, LabelledSample } from "./sample.js";

/** A user's labels, each with the annotator's reading of it. */
export type Calibrated = {
  calibration: AnnotatorCalibration;
  items: Miss[];
  isCorrectedCopy: boolean;
};

/** Fewer say too little to refuse an annotator on one condition. */
const LABELS_TO_GATE_A_CONDITION = 10;

/** Spaces around a definition, and half of a surrogate pair, make no other condition of it. */
export function tidyDefinition({ inclusion, exclusion = "" }: Partial<Definition>): Definition {
  const tidy = (text = ""): string => text.trim().toWellFormed();
  return { inclusion: tidy(inclusion), exclusion: tidy(exclusion) };
}

export function definitionKey(definition: Definition): string {
  return JSON.stringify(tidyDefinition(definition));
}

/** What the annotator must read for these labels. */
export function calibrationCalls(labels: readonly Label[]): { labels: Label[]; call: LabelCall }[] {
  return [...groupBy(labels, definitionKey).values()].map((alike) => ({
    labels: alike,
    call: [alike.map(({ text }) => text), alike.slice(0, 1).map(tidyDefinition)],
  }));
}

/** Gates the annotator on all labels, and on each condition's own, which easier ones could cover for. */
export async function calibrateOn(
  annotator: Annotator,
  { labels, isCorrectedCopy }: LabelFile,
  { gate, conditions }: { gate: Gate; conditions: readonly Definition[] },
): Promise<Calibrated> {
  const readings: Miss[][] = [];
  for (const { labels: alike, call } of calibrationCalls(labels)) {
    const rows = await annotator.label(...call);
    readings.push(
      alike.map((label, at) => {
        const read = rows[at]?.[0];
        return read?.state === "unreadable"
          ? { ...label, blind: null, note: read.reason }
          : { ...label, blind: read?.state ?? null, note: read?.quote ?? "" };
      }),
    );
  }
  const items = readings.flat().sort((a, b) => a.line - b.line);
  const gateOn = (some: readonly Miss[], rules: Gate): AnnotatorCalibration =>
    gateAnnotator(some, annotator.client, { gate: rules, prompts: annotator.prompts });
  const overall = gateOn(items, gate);
  const ownFailures = conditions.flatMap((condition) => {
    const own = labelsFor(condition, items);
    if (own.length < LABELS_TO_GATE_A_CONDITION || own.length === items.length) return [];
    const { failures } = gateOn(own, { minimumAgreement: gate.minimumAgreement });
    return failures.map((failure) => `on ${JSON.stringify(condition.inclusion)}, ${failure}`);
  });
  const failures = [...overall.failures, ...ownFailures];
  const calibration = { ...overall, failures, passed: failures.length === 0 };
  return { calibration, items, isCorrectedCopy };
}

/** The annotator's errors on a condition, where the labels can show them. */
export function accuracyOn(
  sample: LabelledSample,
  { items, isCorrectedCopy }: Calibrated,
): MeasureOptions["accuracy"] {
  const own = labelsFor(sample, items);
  if (own.length === 0) {
    return {
      reason:
        "None of your labels is for this very condition and exclusion, so they cannot correct it.",
    };
  }
  if (isCorrectedCopy && arePickedByLabel(own, sample.documents)) {
    return {
      reason:
        "The rows kept in your copy of labels.csv seem picked by the model's label, which would bias a correction. Keep a random part, such as its first 200 rows.",
    };
  }
  const read = (expected: State, blind: State): number =>
    count(own, (item) => item.expected === expected && item.blind === blind);
  const [truePositives, trueNegatives] = [
    read("positive", "positive"),
    read("negative", "negative"),
  ];
  return {
    truePositives,
    m1: truePositives + read("positive", "negative"),
    trueNegatives,
    m0: trueNegatives + read("negative", "positive"),
  };
}

function labelsFor(condition: Definition, items: readonly Miss[]): Miss[] {
  const key = definitionKey(condition);
  return items.filter((item) => definitionKey(item) === key);
}

/** Someone who reviews mostly the model's positives sees few of its misses. */
function arePickedByLabel(kept: readonly Miss[], sample: readonly LabelledDocument[]): boolean {
  const share = (states: readonly (string | null)[]): { positives: number; total: number } => ({
    positives: count(states, (state) => state === "positive"),
    total: states.length,
  });
  const distinct = new Map(sample.map(({ text, state }) => [text, state]));
  const gap = differenceOfRates(
    share([...distinct.values()]),
    share(kept.map(({ blind }) => blind)),
  );
  return gap.result !== "no-clear-difference";
}
