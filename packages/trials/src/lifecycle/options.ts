import type { Waiting } from "@plumbline/judge-client";
import { Selection, type Spending, type Stage, UsageError } from "@plumbline/runs";
import * as z from "zod";

export const DEFAULT_CONCURRENCY = 4;

export type RunEvent =
  | { type: "stage-started"; stage: Stage; total: number }
  /** One call or trial of the stage is over. A `reused` one cost nothing. */
  | { type: "advanced"; reused: boolean }
  | { type: "spent"; spending: Spending }
  /** Twice a second while the run is held up, then once with nothing. */
  | { type: "waiting"; waiting: Waiting | undefined }
  | { type: "notice"; message: string };

/** How a run is carried out. None of it changes the result. */
export type RunControls = {
  /** Default `process.env`. */
  env?: NodeJS.ProcessEnv;
  /** Trials, and requests to models, in flight at once. Default 4. */
  concurrency?: number;
  /** Stops resumably once this many requests have gone to models. */
  maxRequests?: number;
  signal?: AbortSignal;
  onEvent?: (event: RunEvent) => void;
};

/** The partition is chosen when the evaluation is loaded. The seed defaults to the run's ID. */
export type RunOptions = RunControls &
  Partial<Omit<Selection, "partition">> & {
    /** Grades the latest run's outputs again, without calling the target or planting a defect. */
    reuseOutputs?: boolean;
    /** The folder of a preflight just made, whose calls to the target need not be paid for again. */
    preflightDirectory?: string;
    /** The folder in which `runs/` lies. Default: the evaluation's. */
    storage?: string;
  };

/** The options that shape a result. Throws a `UsageError` that names each wrong one. */
export function checkSelection(options: RunOptions): Partial<Selection> {
  const { data, error } = Selection.partial().safeParse(options);
  if (error) throw new UsageError(z.prettifyError(error));
  return data;
}
