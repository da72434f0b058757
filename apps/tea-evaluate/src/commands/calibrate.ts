import { loadEvaluation } from "@plumbline/contracts";
import { reportCalibration } from "@plumbline/reports";
import { type CalibrateOptions, calibrateEvaluation } from "@plumbline/trials";
import type { Context, Ending } from "../context.js";
import { withProgress } from "../progress.js";

type Flags = Pick<CalibrateOptions, "stress" | "fresh" | "concurrency" | "maxRequests"> & {
  model?: string[];
  repeat?: number;
  partition?: "development" | "held-out";
};

export default async function calibrate(flags: Flags, context: Context): Promise<Ending> {
  const { model: models, repeat: repeats, partition, ...options } = flags;
  const loaded = await loadEvaluation(context.evaluation, { rubricsOnly: true, partition });
  const run = await withProgress("calibrate", context, (controls) =>
    calibrateEvaluation(loaded, { ...options, ...controls, models, repeats }),
  );
  return reportCalibration(run, context);
}
