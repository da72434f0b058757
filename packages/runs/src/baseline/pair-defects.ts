import type { Evaluation } from "@plumbline/contracts";
import type { ScoredRun } from "../score-run.js";

const BY_POSITION = /^defect-\d+$/;

/** The baseline, with each defect that has no ID under the one that the same change has in `run`. */
export function withDefectIdsOf(run: ScoredRun, baseline: ScoredRun): ScoredRun {
  const earlier = changesIn(baseline.evaluation);
  const later = new Map([...changesIn(run.evaluation)].map(([id, change]) => [change, id]));
  const defects = baseline.score.defects.map((defect) => {
    const change = earlier.get(defect.id);
    if (change === undefined || !BY_POSITION.test(defect.id)) return defect;
    return { ...defect, id: later.get(change) ?? `the former ${defect.id}` };
  });
  return { ...baseline, score: { ...baseline.score, defects } };
}

function changesIn({ arms }: Evaluation): Map<string, string> {
  return new Map(
    arms.flatMap(({ id, source }) =>
      source.kind === "mutation" ? [[id, JSON.stringify(source.mutation)] as const] : [],
    ),
  );
}
