import { type LoadedEvaluation, withCases, withoutDefects } from "@plumbline/contracts";
import { UsageError } from "@plumbline/runs";
import type { RunOptions } from "../lifecycle/options.js";
import { onlyUnchanged } from "./reuse-outputs.js";

/** Narrows an evaluation to the named cases. Its defects go too: other cases may be what catches them. */
export function selectCases(
  loaded: LoadedEvaluation,
  caseIds: readonly string[] | undefined,
): LoadedEvaluation {
  if (caseIds === undefined) return loaded;
  const { evaluation } = loaded;
  const wanted = new Set(caseIds);
  const known = new Set(evaluation.cases.map(({ id }) => id));
  const unknown = caseIds.filter((id) => !known.has(id));
  if (unknown.length > 0) {
    const some = [...known].slice(0, 8).join(", ");
    throw new UsageError(
      `no case is named ${unknown.join(", ")}; the cases ${known.size > 8 ? "include" : "are"} ${some}`,
    );
  }
  if (wanted.size === known.size) return loaded;
  return {
    ...loaded,
    evaluation: withCases(withoutDefects(evaluation), ({ id }) => wanted.has(id)),
  };
}

/** What a run with these options covers. Refuses those that do not go together. */
export function scopeOf(whole: LoadedEvaluation, options: RunOptions): LoadedEvaluation {
  const { caseIds, outputsOf, untilDecided } = options;
  const problem = whyNotUntilDecided(whole, options);
  if (problem) throw new UsageError(problem);
  const chosen = selectCases(whole, caseIds);
  // A defect may be caught by any case, so it needs them all.
  return outputsOf || untilDecided ? onlyUnchanged(chosen) : chosen;
}

function whyNotUntilDecided(
  { evaluation }: LoadedEvaluation,
  { untilDecided, margin, shard, reuseOutputs }: RunOptions,
): string | undefined {
  if (!untilDecided) return margin === undefined ? undefined : "--margin needs --until-decided";
  if (!evaluation.variants) return "--until-decided compares variants, and the evaluation has none";
  if (shard) return "--until-decided counts the cases in one order, so it takes no --shard";
  return reuseOutputs ? "--until-decided takes no --reuse-outputs" : undefined;
}
