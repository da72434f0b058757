import type { Json } from "./json.js";
import type { Observation } from "./observation.js";
import { fillText } from "./placeholders.js";

/** All that a judge, a command evaluator or a person labelling sees beside a response. */
export type Shown = {
  input?: Json;
  reference?: string;
  /** The text for each of the criterion's `columns`. A part of the transcript is JSON. */
  columns?: Record<string, string>;
};

/** A response to grade. It carries no label, so that none can reach a judge. */
export type Example = Shown & {
  /** The response, placed in the channel that the criterion reads. */
  observation: Observation;
};

export type Label = {
  example: Example;
  response: string;
  /** As given without sight of the judge's answer, which is what measures the judge. */
  expectedLevel: number;
  /** As given after seeing the judge's answer. It overrules the judge, and never vouches for it. */
  correctedLevel?: number;
  /** Why it does not measure the judge: `align` tuned on it, it is a worked example, or it was never given blind. */
  uncounted?: "tuned" | "example" | "after-judge";
  /** Where the label is written, relative to the evaluation folder. */
  source: { file: string; line?: number };
  /** Set when the response was drawn at random from the outputs of this run. */
  drawnFrom?: {
    run: string;
    caseId: string;
    /** Names the cases and the target of that run, to tell which other runs the draw speaks for. */
    population?: string;
    /** How the output did on the other expectations of its case, each named by a digest. */
    results?: string;
  };
};

/** A graded response that the judge is shown, to learn the levels from. */
export type WorkedExample = Shown & { response: string; level: number; note?: string };

/** Every grade pays for them. */
export const MOST_EXAMPLES = 50;

/** One question that a judge answers with a level. */
export type Criterion = {
  /** Unique in the evaluation: `R-001/RC-001`, or a short-form rubric's name. */
  key: string;
  rubricId: string;
  criterionId: string;
  /** Set on a preference. It grades a pair of answers, and its levels are the `Choice`s. */
  compares?: true;
  question: string;
  /** The names of the `{{placeholders}}` in the question, anchors and guidance, and those of `show`. */
  columns?: string[];
  /** The columns, and the parts of the transcript, that are shown beside the response. */
  show?: string[];
  /** From lowest to highest. */
  levels: { level: number; anchor: string }[];
  /** The lowest level that passes. */
  passLevel: number;
  /** How to apply the anchors. Like `examples`, it is shown to the judge and to the person labelling. */
  guidance?: string;
  examples?: WorkedExample[];
  penalties: { name: string; description: string }[];
  maxNoteLength: number;
  /** The evidence pointer whose value is graded. */
  evidence: string;
  /** Those that measure the judge. No example is repeated, unless it was drawn from several cases. */
  labels: Label[];
  /** Those that only overrule the judge. */
  uncountedLabels?: Label[];
  /** The label file, relative to the evaluation folder, unless the labels are written inline. */
  labelFile?: string;
  /** The file, likewise, that records which labels `align` tuned on. */
  tunedOnFile?: string;
};

export type CalibrationGate = {
  minimumAgreement: number;
  /** Stop a judge that misses most failing or passing labels, or all of a level's three or more. */
  everyLevel: boolean;
  minimumLowerBound?: number;
  minimumKappa?: number;
};

/** A criterion as the judge and the person labelling read it, for one case or label. */
export function fillCriterion(criterion: Criterion, { columns = {} }: Shown): Criterion {
  if (criterion.columns === undefined) return criterion;
  return {
    ...criterion,
    question: fillText(criterion.question, columns),
    levels: criterion.levels.map((one) => ({ ...one, anchor: fillText(one.anchor, columns) })),
    ...(criterion.guidance && { guidance: fillText(criterion.guidance, columns) }),
  };
}

/** All that may overrule the judge. Those that measure it come first, and so keep their indexes. */
export function allLabels({
  labels,
  uncountedLabels,
}: Pick<Criterion, "labels" | "uncountedLabels">): Label[] {
  return uncountedLabels ? [...labels, ...uncountedLabels] : labels;
}

/** The level that a label's author stands by. */
export function finalLevel({ expectedLevel, correctedLevel }: Label): number {
  return correctedLevel ?? expectedLevel;
}

/** What stays the same of a criterion as labels are added. */
export function withoutLabels(
  criterion: Criterion,
): Omit<Criterion, "labels" | "uncountedLabels" | "labelFile" | "tunedOnFile"> {
  const { labels, uncountedLabels, labelFile, tunedOnFile, ...rest } = criterion;
  return rest;
}
