import {
  type Arm,
  type CannedAnswer,
  CLEAN_ARM_ID,
  digestBytes,
  type Evaluation,
} from "@plumbline/contracts";

/** By case, then by step. */
export type RecordedAnswers = Record<string, Record<string, CannedAnswer>>;

export function recordedAnswersOf({ arms }: Pick<Evaluation, "arms">): RecordedAnswers | undefined {
  const source = arms.find(({ id }) => id === CLEAN_ARM_ID)?.source;
  return source?.kind === "canned" ? source.answers : undefined;
}

export function withRecordedAnswers(arms: readonly Arm[], answers: RecordedAnswers): Arm[] {
  return arms.map(({ id, source }) => ({
    id,
    source: id === CLEAN_ARM_ID && source.kind === "canned" ? { ...source, answers } : source,
  }));
}

/**
 * An evaluation as a run keeps it. Recorded outputs are in the run's transcripts, so here a digest
 * stands for each. Apply it to a loaded evaluation before comparing that with a run's.
 */
export function asStored(evaluation: Evaluation): Evaluation {
  const { variants } = evaluation;
  const first = withDigests(evaluation);
  return variants
    ? { ...first, variants: { ...variants, others: variants.others.map(withDigests) } }
    : first;
}

function withDigests<Form extends Pick<Evaluation, "arms">>(evaluation: Form): Form {
  const answers = recordedAnswersOf(evaluation);
  if (!answers) return evaluation;
  const digests = mapValues(answers, (bySteps) =>
    mapValues(bySteps, (answer) => ({
      digest: answer.digest ?? digestBytes(JSON.stringify(answer)).slice(-16),
    })),
  );
  return { ...evaluation, arms: withRecordedAnswers(evaluation.arms, digests) };
}

export function mapValues<A, B>(
  record: Record<string, A>,
  map: (value: A) => B,
): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}
