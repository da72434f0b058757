import {
  allLabels,
  type CalibrationGate,
  type Criterion,
  type Evaluation,
  fillCriterion,
  type Json,
  type Label,
  materialOf,
  type Pair,
  pairIn,
} from "@plumbline/contracts";
import { plural } from "@plumbline/display";
import { count } from "@plumbline/helpers";
import {
  type Agreement,
  agreementOf,
  applyGate,
  type CalibratedItem,
  type Calibration,
  type Cause,
  compareJudges,
  type GateResult,
  type JudgeComparison,
  likelyCauses,
  type PositionConsistency,
  type Proportion,
  type Reading,
  readLabels,
  type Stress,
} from "@plumbline/judge-calibration";
import * as z from "zod";
import { casesGradedOn } from "./rates/outputs.js";
import { withoutHeldOut } from "./run/held-out.js";
import type { Run } from "./run/stored-run.js";
import type { JudgeMeasurement } from "./store/measurements.js";

/** A label with the judge's answers. Causes and stress attempts point to these by index. */
export type StudiedLabel = CalibratedItem &
  Pick<Label, "response" | "source" | "drawnFrom" | "correctedLevel"> & {
    input?: Json;
    reference?: string;
    /** The question as it was asked of this label, where that has placeholders. */
    question?: string;
    material?: Record<string, Json>;
    /** The two answers, in a label of a preference. */
    pair?: Pair;
  };

/** All that the labels show about one judge on one criterion. */
export type CriterionStudy = Pick<
  Criterion,
  "key" | "question" | "levels" | "passLevel" | "compares"
> & {
  gate: GateResult;
  statistics: Agreement;
  reading: Reading;
  /** The most misses first. */
  causes: Cause[];
  items: StudiedLabel[];
  /** How many further labels there are, which the judge was tuned on or that were not given blind. */
  uncountedLabels?: number;
  /** Null without repeats. */
  selfConsistency: Proportion | null;
  /** Set for a preference. */
  positionConsistency?: PositionConsistency;
  /** Null unless it was asked for and could be done. */
  stress: Stress | null;
  /** Sentences about how the measuring differs from trials. */
  warnings: string[];
};

export type JudgeStudy = Pick<JudgeMeasurement, "name" | "tokens" | "costUsd"> & {
  passed: boolean;
  criteria: CriterionStudy[];
};

/** Plain data, fit for JSON. */
export type CalibrationStudy = {
  gate: CalibrationGate;
  /** Some judge passed on every criterion. */
  passed: boolean;
  judges: JudgeStudy[];
  /** Null for one judge. Costs are in dollars where every judge has one, and else in tokens. */
  comparison: (JudgeComparison & { costUnit: "usd" | "tokens" }) | null;
};

const NOT_STRESSED = {
  "not-text": "what it grades is not text",
  pairs: "only rubrics can be",
};

const Named = z.object({
  model: z.string().nullish(),
  command: z.string().optional(),
  argv: z.array(z.string()).optional(),
});

/** What any run's calibration shows, if it got that far: `calibrate`, or `run` even when stopped. */
export function studyCalibration(run: Run): CalibrationStudy | undefined {
  const { evaluation, judges } = withoutHeldOut(run);
  return judges && studyJudges(evaluation, judges);
}

export function studyJudges(
  evaluation: Evaluation,
  measurements: readonly JudgeMeasurement[],
): CalibrationStudy {
  const { calibration: gate, criteria } = evaluation;
  const measured = measurements.map((judge) => ({
    ...judge,
    calibrations: criteria.map((criterion, position) => calibrationOf(judge, criterion, position)),
  }));
  const judges = measured.map((judge): JudgeStudy => {
    const studies = criteria.flatMap((criterion, position) => {
      const own = judge.calibrations[position];
      const others = measured.flatMap((other) =>
        other === judge ? [] : (other.calibrations[position] ?? []),
      );
      const { stress } = judge.criteria[position] ?? {};
      return own ? studyCriterion(evaluation, criterion, own, others, stress) : [];
    });
    const { name, tokens, costUsd } = judge;
    const passed = studies.every((study) => study.gate.passed);
    return { name, tokens, costUsd, passed, criteria: studies };
  });

  const costUnit = measured.every(({ costUsd }) => costUsd !== null) ? "usd" : "tokens";
  const candidates = measured.map((judge) => ({
    ...judge,
    cost: costUnit === "usd" ? judge.costUsd : judge.tokens,
  }));
  return {
    gate,
    passed: judges.some(({ passed }) => passed),
    judges,
    comparison: judges.length > 1 ? { ...compareJudges(candidates, gate), costUnit } : null,
  };
}

/** The judge that `judge-calibration.json` describes: the cheapest that passes, or else the first. */
export function preferredJudge({ judges, comparison }: CalibrationStudy): JudgeStudy | undefined {
  return (
    judges.find(({ name }) => name === comparison?.cheapestPassing) ??
    judges.find(({ passed }) => passed) ??
    judges[0]
  );
}

/** The model or program that an evaluator's identity names. */
export function judgeName(identity: Run["manifest"]["evaluator"]): string {
  const { model, command, argv } = Named.parse(identity.judge ?? identity);
  return model ?? command ?? argv?.join(" ") ?? "the judge";
}

function calibrationOf(
  judge: JudgeMeasurement,
  criterion: Criterion,
  position: number,
): Calibration & Pick<Criterion, "passLevel"> {
  const {
    items = [],
    selfConsistency = null,
    positionConsistency,
  } = judge.criteria[position] ?? {};
  const { passLevel, compares } = criterion;
  const graded = { levels: criterion.levels.map(({ level }) => level), passLevel, compares, items };
  return { ...graded, selfConsistency, positionConsistency, statistics: agreementOf(graded) };
}

function studyCriterion(
  evaluation: Evaluation,
  criterion: Criterion,
  calibration: Calibration,
  others: Calibration[],
  stress: JudgeMeasurement["criteria"][number]["stress"],
): CriterionStudy {
  const { key, question, levels, passLevel, compares, labels } = criterion;
  const items = labels.flatMap((label, index) => {
    const { response, source, drawnFrom, correctedLevel, example } = label;
    const answer = calibration.items[index];
    const material = criterion.show && materialOf(criterion, example);
    const asked = fillCriterion(criterion, example).question;
    const { input, reference } = example;
    const shown = { input, reference, material, ...(asked !== question && { question: asked }) };
    const pair = compares && { pair: pairOf(label) };
    return answer
      ? { ...answer, response, ...pair, ...shown, source, drawnFrom, correctedLevel }
      : [];
  });
  const { statistics, positionConsistency } = calibration;
  const reading = readLabels(calibration, evaluation.calibration);
  const uncounted = criterion.uncountedLabels?.length ?? 0;
  const identical = calibration.items.length - statistics.n;
  return {
    key,
    question,
    levels,
    passLevel,
    ...(compares && { compares, positionConsistency }),
    gate: applyGate(calibration, evaluation.calibration),
    statistics,
    reading: { ...reading, sentences: [...reading.sentences, ...describeTuned(criterion)] },
    causes: likelyCauses(calibration, others),
    items,
    ...(uncounted > 0 && { uncountedLabels: uncounted }),
    selfConsistency: calibration.selfConsistency,
    stress: typeof stress === "object" ? stress : null,
    warnings: [
      ...missingContext(evaluation, criterion),
      ...describeCorrections(criterion),
      ...describePicked(criterion),
      ...(typeof stress === "string"
        ? [`It was not stressed, since ${NOT_STRESSED[stress]}.`]
        : []),
      ...(identical > 0
        ? [
            `The figures leave out ${plural(identical, "label")} whose two answers are the same, since no judge is asked about those.`,
          ]
        : []),
    ],
  };
}

function describeCorrections(criterion: Criterion): string[] {
  const { length } = allLabels(criterion).filter(
    ({ correctedLevel }) => correctedLevel !== undefined,
  );
  if (length === 0) return [];
  const were = length === 1 ? "was" : "were";
  return [
    `${plural(length, "label")} ${were} corrected after seeing the judge's answer. The figures use the level that was given blind, and only new labels can raise them.`,
  ];
}

/** A held-out label has lost its example, and its response says so. */
function pairOf({ example, response }: Label): Pair {
  return example.columns ? pairIn(example) : { first: response, second: response };
}

function describeTuned({ uncountedLabels = [] }: Criterion): string[] {
  const tuned = count(uncountedLabels, ({ uncounted }) => uncounted === "tuned");
  return tuned > 0 ? [`This leaves out the ${plural(tuned, "label")} that it was tuned on.`] : [];
}

function describePicked({ uncountedLabels = [] }: Criterion): string[] {
  const picked = count(uncountedLabels, ({ uncounted }) => uncounted !== "tuned");
  if (picked === 0) return [];
  return [
    `The figures leave out ${plural(picked, "label")} also given as a worked example, or given only after seeing the judge. Leaving out its misses flatters a judge, so confirm with new labels.`,
  ];
}

function missingContext(evaluation: Evaluation, criterion: Criterion): string[] {
  const cases = criterion.compares ? evaluation.cases : casesGradedOn(evaluation, criterion);
  const { labels } = criterion;
  return (["input", "reference"] as const).flatMap((part) => {
    // A drawn label has all that its own case has.
    const { length } = labels.filter((one) => !one.drawnFrom && one.example[part] === undefined);
    if (length === 0 || !cases.some((one) => one[part] !== undefined)) return [];
    const lacking = `${length} of ${labels.length} labels ${length === 1 ? "has" : "have"} no ${part}`;
    const effect = part === "input" ? ", and lets a label overrule the judge on its own case" : "";
    return `${lacking}, though the cases have one. Adding it measures the judge on what it really sees${effect}.`;
  });
}
