import type { CiCheck } from "@plumbline/contracts";
import type { Run } from "./run/stored-run.js";

/** What one check of a CI tier found. `details` say why it failed, or what it established. */
export type CheckResult = Pick<CiCheck, "id" | "kind"> & {
  exit: number;
  details: string[];
  warnings: string[];
  runDirectory?: string;
};

export type TierResult = {
  directory: string;
  tier: CiCheck["tier"];
  checks: CheckResult[];
  exit: number;
  /** The runs that live checks made, less what is held out. */
  runs: Run[];
};
