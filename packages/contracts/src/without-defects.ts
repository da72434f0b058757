import { withOnlyProbes } from "./long-form/compile.js";
import type { Evaluation } from "./model/index.js";

/**
 * The evaluation less these defects, by default all, and less what only they need.
 *
 * @example
 * withoutDefects(evaluation).arms; // [{ id: "clean", … }]
 */
export function withoutDefects(
  evaluation: Evaluation,
  ids: readonly string[] = evaluation.defects.map(({ id }) => id),
): Evaluation {
  if (ids.length === 0) return evaluation;
  const { arms, defects, contract } = evaluation;
  const isKept = (id: string): boolean => !ids.includes(id);
  const dropped = defects.filter(({ id }) => !isKept(id)).map(({ armId }) => armId);
  return {
    ...evaluation,
    defects: defects.filter(({ id }) => isKept(id)),
    probes: evaluation.probes?.filter(({ id }) => isKept(id)),
    arms: arms.filter(({ id }) => !dropped.includes(id)),
    ...(contract && withOnlyProbes(evaluation, contract, isKept)),
  };
}
