import type { Case, Evaluation, LoadedEvaluation, Variant } from "./model/index.js";

/** The variants that are held against the first. */
export function furtherVariants({ variants }: Pick<Evaluation, "variants">): Variant[] {
  return variants?.others ?? [];
}

/**
 * The evaluation as if a further variant were its only target. Without an ID, that of the first.
 *
 * @example
 * asVariant(evaluation, trial.variantId).targets;
 */
export function asVariant(evaluation: Evaluation, variantId: string | undefined): Evaluation {
  const variant = furtherVariants(evaluation).find(({ id }) => id === variantId);
  if (!variant) return evaluation;
  const { targets, read, cases, arms } = variant;
  return { ...evaluation, targets, read, cases, arms, defects: [], variants: undefined };
}

/** The ID that each variant's trials carry, which for the first is none. */
export function variantIdsOf(evaluation: Pick<Evaluation, "variants">): (string | undefined)[] {
  return [undefined, ...furtherVariants(evaluation).map(({ id }) => id)];
}

/** `asVariant`, with the variant's own functions. */
export function loadedAsVariant(
  loaded: LoadedEvaluation,
  variantId: string | undefined,
): LoadedEvaluation {
  const { evaluation, functions } = loaded;
  if (!evaluation.variants) return loaded;
  const own = variantId === undefined ? undefined : functions?.variants?.get(variantId);
  return {
    ...loaded,
    evaluation: asVariant(evaluation, variantId),
    functions: { ...functions, ...own },
    beside: variantIdsOf(evaluation)
      .filter((id) => id !== variantId)
      .map((id) => asVariant(evaluation, id)),
  };
}

/** An evaluation or one of its variants, and then every other variant's, for finding their secrets. */
export function everyVariant(loaded: LoadedEvaluation): LoadedEvaluation[] {
  const { beside = [] } = loaded.beside ? loaded : loadedAsVariant(loaded, undefined);
  return [loaded, ...beside.map((evaluation) => ({ ...loaded, evaluation }))];
}

/** The first variant alone, for work that compares nothing. */
export function withoutVariants(loaded: LoadedEvaluation): LoadedEvaluation {
  const { variants, ...evaluation } = loaded.evaluation;
  if (!variants) return loaded;
  const criteria = evaluation.criteria.filter(({ compares }) => !compares);
  return { ...loadedAsVariant(loaded, undefined), evaluation: { ...evaluation, criteria } };
}

/** The evaluation with only some of its cases, for every variant. */
export function withCases(evaluation: Evaluation, isKept: (one: Case) => boolean): Evaluation {
  const { cases, variants } = evaluation;
  const others = variants?.others.map((one) => ({ ...one, cases: one.cases.filter(isKept) }));
  return {
    ...evaluation,
    cases: cases.filter(isKept),
    ...(variants && others && { variants: { ...variants, others } }),
  };
}
