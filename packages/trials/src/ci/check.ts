import type { CiCheck, LoadedEvaluation, Partition } from "@plumbline/contracts";
import type { Run, ScoredRun } from "@plumbline/runs";
import type { RunOptions } from "../lifecycle/options.js";

export type Tier = CiCheck["tier"];

/** What one check found. `details` say why it failed, or what it established. */
export type Finding = { exit: number; details: string[]; warnings?: string[]; run?: Run };

/** What the checks of a tier share, so that nothing is loaded or run twice. */
export type TierContext = {
  path: string;
  tier: Tier;
  options: RunOptions;
  load(partition?: Partition): Promise<LoadedEvaluation>;
  /** Rejects where there is none. */
  baseline(): Promise<ScoredRun>;
  preflight(): Promise<Run>;
  /** Starts from the trials of the tier's preflight, if one came first. */
  run(loaded: LoadedEvaluation): Promise<Run>;
  /** The baseline's partition, with the fewest trials that the policy accepts. */
  twin(): Promise<LoadedEvaluation>;
  twinRun(): Promise<Run>;
};

export type Check = (context: TierContext) => Promise<Finding>;
