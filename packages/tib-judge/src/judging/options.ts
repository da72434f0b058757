import type { Problem } from "@plumbline/io";
import type { DataFolder, TaskSelection } from "@plumbline/tib-data";
import type { AskingOptions } from "../asking/options.js";
import type { CalibrationOptions } from "../calibration/calibrate.js";

export const DEFAULT_BUDGET = 160;

export type JudgeOptions = AskingOptions & {
  data: DataFolder;
  submissions: string;
  selection?: TaskSelection;
  /** The path of the organizer's `references.json`. */
  references?: string;
  /** Documents sampled per task. Default 160. */
  auditDocuments?: number;
  /** Default: the output folder's, or else a new random one. Shards must be given the same. */
  auditSeed?: string;
  calibration?: CalibrationOptions;
  /** Called before any request, with what is wrong but does not stop the run. */
  onWarning?(problem: Problem): void;
};
