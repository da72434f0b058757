import { formatCommand } from "@plumbline/display";
import type { RunOptions } from "@plumbline/trials";

/** The flags that the commands which call a target or a model share. */
export type RunFlags = Pick<
  RunOptions,
  | "seed"
  | "fresh"
  | "concurrency"
  | "maxRequests"
  | "beforeState"
  | "shard"
  | "reuseOutputs"
  | "untilDecided"
  | "margin"
> & {
  partition?: "development" | "held-out";
  fromWorkingTree?: boolean;
  fromHead?: boolean;
  case?: string[];
};

/** The command that a dry run counted. With a flag less, it could cost far more than the count. */
export function commandAfterDryRun(): string {
  const words = process.argv.slice(2).filter((word) => word !== "--dry-run");
  return formatCommand("tea-evaluate", ...words);
}

export function runOptionsOf(flags: RunFlags): RunOptions {
  const { seed, fresh, concurrency, maxRequests, beforeState, shard, reuseOutputs } = flags;
  const source =
    (flags.fromHead && "head") || (flags.fromWorkingTree && "working-tree") || undefined;
  return {
    seed,
    fresh,
    concurrency,
    maxRequests,
    beforeState,
    shard,
    reuseOutputs,
    untilDecided: flags.untilDecided,
    margin: flags.margin,
    source,
    caseIds: flags.case,
  };
}
