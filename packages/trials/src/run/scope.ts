import { type LoadedEvaluation, withoutDefects } from "@plumbline/contracts";
import { UsageError } from "@plumbline/runs";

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
  return { ...loaded, evaluation: { ...withoutDefects(evaluation), cases } };
}
