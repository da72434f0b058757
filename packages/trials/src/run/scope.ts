import type { Arm, Evaluation, LoadedEvaluation } from "@plumbline/contracts";
import { type Outcome, type RunFolder, UsageError, withoutProbes } from "@plumbline/runs";
import type { Readiness } from "@plumbline/targets";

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
  const cases = evaluation.cases.filter(({ id }) => wanted.has(id));
  const defects = evaluation.probes
    .filter(({ expects }) => expects === "fail")
    .map(({ id }) => ({ probeId: id }));
  return { ...loaded, evaluation: { ...withoutProbes(evaluation, defects), cases } };
}

/** Records as refused each probe whose arm or control `ask` refuses, and goes on without them. */
export async function setAsideRefused(
  evaluation: Evaluation,
  ask: (arm: Arm) => Promise<Readiness>,
  folder: RunFolder,
): Promise<Evaluation> {
  const { arms, probes } = withoutProbes(evaluation, folder.manifest.refused);
  const reasons = new Map<string | undefined, string>();
  for (const arm of arms) {
    const readiness = await ask(arm);
    if (readiness.status === "refused") reasons.set(arm.id, readiness.reason);
  }
  const refused = probes.flatMap(({ id, armId, controlArmId }) => {
    const reason = reasons.get(armId) ?? reasons.get(controlArmId);
    return reason === undefined ? [] : [{ probeId: id, reason }];
  });
  if (refused.length > 0)
    await folder.update({ refused: [...folder.manifest.refused, ...refused] });
  return withoutProbes(evaluation, folder.manifest.refused);
}

export function everyProbeRefused({ probes }: Evaluation): Outcome | undefined {
  return probes.length > 0
    ? undefined
    : { status: "incomplete", message: "every probe was refused" };
}
