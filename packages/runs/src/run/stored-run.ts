import type { Evaluation, Trial, TrialRecord } from "@plumbline/contracts";
import { PreflightVerdict, type Score } from "@plumbline/eval-quality";
import * as z from "zod";
import type { RunRules } from "../format/format.js";
import { asStored } from "../format/recorded-answers.js";
import type { StoredScore } from "../format/stored-score.js";
import { CalibrationFile, type CalibrationReport } from "../store/calibration-report.js";
import { type Manifest, type Spending, totalSpending } from "../store/manifest.js";
import { JudgeMeasurement } from "../store/measurements.js";
import { QualificationReport } from "../store/qualification.js";
import { RunFile, type RunFolder } from "../store/run-folder.js";
import { StoredTrials } from "../store/trial-log.js";
import { type CountedTrials, countedTrials } from "./counted-trials.js";
import { asStopped } from "./early-stop.js";

/** All that a run has produced. A part is absent when its stage did not apply or was not reached. */
export type Run = CountedTrials & {
  directory: string;
  manifest: Manifest;
  rules: RunRules;
  evaluation: Evaluation;
  /** Reads the transcript and whole judgment of one of the `results` from the run's folder. */
  recordOf(trial: Trial): TrialRecord;
  /** Every variant's trials, where there are several. Only the cases of `evaluation` count. */
  variantTrials?: Pick<StoredTrials, "result" | "record" | "compared">;
  /** All the cases of a run that may stop early. `evaluation` has those up to each variant's stop. */
  planned?: Evaluation;
  calibration?: CalibrationReport;
  /** Every judge that was tried, with its repeats and stress. */
  judges?: JudgeMeasurement[];
  preflight?: PreflightVerdict;
  qualification?: QualificationReport;
  /** What the targets themselves say they spent. */
  targetSpending: Spending;
  /** What the run came to when it was last scored. */
  storedScore?: StoredScore;
  score?: Score;
};

/** How many of its cases a run counted, where it stopped before the last. */
export function earlyStopOf({
  evaluation,
  planned = evaluation,
}: Run): { cases: number; of: number } | undefined {
  const [cases, of] = [evaluation.cases.length, planned.cases.length];
  return cases < of ? { cases, of } : undefined;
}

/** Reads a run without scoring it, refusing evidence that changed after it finished. */
export async function readRun(folder: RunFolder): Promise<Run> {
  await folder.verifyEvidence();
  const [evaluation, log] = await Promise.all([folder.readEvaluation(), StoredTrials.read(folder)]);
  return {
    ...(await describeRun(folder, evaluation, log)),
    storedScore: await folder.readStoredScore(),
  };
}

/** A run without its score, from parts that are already in memory. */
export async function describeRun(
  folder: RunFolder,
  evaluation: Evaluation,
  log: StoredTrials,
): Promise<Run> {
  const calibration = await folder.read(RunFile.calibration, CalibrationFile);
  const planned = asStored(evaluation);
  const counted = asStopped(planned, folder.manifest);
  return {
    directory: folder.directory,
    manifest: folder.manifest,
    rules: folder.rules,
    evaluation: counted,
    ...(evaluation.variants && { variantTrials: log }),
    ...(folder.manifest.untilDecided && { planned }),
    calibration: calibration && "criteria" in calibration ? calibration : undefined,
    judges: await folder.read(RunFile.judges, JudgeMeasurement.array()),
    preflight: await folder.read(RunFile.preflight, PreflightVerdict),
    qualification: await folder.read(
      RunFile.qualification,
      z.preprocess(folder.reader.qualification, QualificationReport),
    ),
    ...countedTrials(counted, log, folder.rules),
    recordOf: (trial) => log.record(trial),
    targetSpending: totalSpending(log.targetUsage),
  };
}
