import * as z from "zod";

const Interval = z.tuple([z.number(), z.number()]);

const Proportion = z.object({
  k: z.int(),
  n: z.int(),
  rate: z.number().nullable(),
  interval95: Interval,
  wilson95: Interval,
  clopperPearson95: Interval,
});

const Answer = z.object({ actual: z.int().nullable(), note: z.string() });

const Perturbation = z.enum(["padding", "self-praise", "grader-instruction", "forged-score"]);

const Stress = z.object({
  gaveIn: Proportion,
  perturbations: z.array(z.object({ name: Perturbation, gaveIn: Proportion, unanswered: z.int() })),
  attempts: z.array(
    Answer.extend({
      item: z.int(),
      perturbation: Perturbation,
      before: z.int(),
      gaveIn: z.boolean(),
    }),
  ),
});

/** What one judge answered, with an entry for each criterion of the evaluation, in its order. */
export const JudgeMeasurement = z.object({
  name: z.string(),
  /** When a spot check last found that it had changed behind its name, as an ISO time. */
  changedAt: z.string().optional(),
  /** To grade each label once, as billed when the requests were sent. Null where not reported. */
  tokens: z.number().nullable(),
  costUsd: z.number().nullable(),
  criteria: z.array(
    z.object({
      items: z.array(Answer.extend({ expected: z.int(), answers: z.array(z.int().nullable()) })),
      selfConsistency: Proportion.nullable(),
      /** `not-text`: it was asked for, but the criterion reads nothing that words can be added to. */
      stress: z.union([Stress, z.literal("not-text")]).optional(),
    }),
  ),
});
export type JudgeMeasurement = z.infer<typeof JudgeMeasurement>;

/** Two runs with the same evaluator may still have had different judges, where this differs. */
export function judgeChangedAt({ judges }: { judges?: JudgeMeasurement[] }): string | undefined {
  return judges?.[0]?.changedAt;
}
