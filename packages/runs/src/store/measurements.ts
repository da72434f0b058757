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

/** How often a preference's judge made the same choice in both orders, and where it leaned if not. */
export const PositionConsistency = Proportion.extend({
  favouredFirst: z.int(),
  favouredSecond: z.int(),
  leansTo: z.enum(["first", "second"]).nullable(),
});

const Answer = z.object({
  actual: z.int().nullable(),
  note: z.string(),
  orders: z.tuple([z.int(), z.int()]).optional(),
});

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
      positionConsistency: PositionConsistency.optional(),
      /** Or why it was not done, though asked for: the criterion reads no text, or compares pairs. */
      stress: z.union([Stress, z.enum(["not-text", "pairs"])]).optional(),
    }),
  ),
});
export type JudgeMeasurement = z.infer<typeof JudgeMeasurement>;

/** Two runs with the same evaluator may still have had different judges, where this differs. */
export function judgeChangedAt({ judges }: { judges?: JudgeMeasurement[] }): string | undefined {
  return judges?.[0]?.changedAt;
}
