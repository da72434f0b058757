import {
  allLabels,
  type Criterion,
  comparable,
  evidenceFor,
  finalLevel,
  type Graded,
  isJsonObject,
  type Label,
  type Shown,
  spellingsOf,
} from "@plumbline/contracts";

/** The labels of one output, by what else they were given. `null` where they disagree. */
type ByContext = Map<string, Label | null>;

const indexes = new WeakMap<Criterion, Map<string, ByContext>>();

/**
 * The label that a person gave this very output, on the same input and rubric columns. One without
 * an input does not speak for a case that has one: "Paris" is right for one question only. A
 * reference must be the same where both have one.
 */
export function labelFor(
  criterion: Criterion,
  caseId: string,
  { evidence, lacks, ...shown }: Graded,
): Label | undefined {
  if (evidence === undefined || lacks) return undefined;
  const index = indexOf(criterion);
  const byContext = index.size > 0 && index.get(comparable(evidence));
  if (!byContext) return undefined;
  const reference = comparable(shown.reference);
  const closestFirst = [
    { reference, caseId },
    { reference },
    reference === "" ? {} : { reference: "" },
  ];
  const found = inputsOf(shown)
    .flatMap((input) => closestFirst.map((more) => keyOf(criterion, input, shown, more)))
    .find((key) => byContext.has(key));
  return (found && byContext.get(found)) || undefined;
}

/** A target that takes one column, such as `{{question}}`, shows it under that name. */
function inputsOf({ input }: Shown): string[] {
  const parts = isJsonObject(input) ? Object.values(input) : [];
  return [input, ...(parts.length === 1 ? parts : [])].map(comparable);
}

function indexOf(criterion: Criterion): Map<string, ByContext> {
  const known = indexes.get(criterion);
  if (known) return known;
  const index = new Map<string, ByContext>();
  for (const label of allLabels(criterion)) {
    for (const output of spellingsOf(evidenceFor(criterion, () => label.example.observation))) {
      const byContext: ByContext = index.get(output) ?? new Map();
      index.set(output, byContext);
      enter(byContext, criterion, label);
    }
  }
  indexes.set(criterion, index);
  return index;
}

function enter(byContext: ByContext, criterion: Criterion, label: Label): void {
  const passes = (one: Label): boolean => finalLevel(one) >= criterion.passLevel;
  for (const key of keysOf(criterion, label)) {
    const earlier = byContext.has(key) ? byContext.get(key) : label;
    byContext.set(key, earlier && passes(earlier) === passes(label) ? earlier : null);
  }
}

function keysOf(criterion: Criterion, { example, drawnFrom }: Label): string[] {
  const reference = comparable(example.reference);
  const narrowings = [{ reference, caseId: drawnFrom?.caseId }, { reference }, {}];
  return spellingsOf(example.input).flatMap((input) =>
    narrowings.map((more) => keyOf(criterion, input, example, more)),
  );
}

function keyOf(
  { columns: names = [] }: Criterion,
  input: string,
  { columns }: Shown,
  more: { reference?: string; caseId?: string },
): string {
  return JSON.stringify([input, names.map((name) => comparable(columns?.[name])), more]);
}
