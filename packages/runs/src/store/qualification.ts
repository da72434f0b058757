import { OutcomeState } from "@plumbline/eval-quality";
import * as z from "zod";

const ProbeAttempts = z.object({
  probeId: z.string(),
  armId: z.string(),
  expectedOutcome: OutcomeState,
  agreement: z.number(),
  attempts: z.array(
    z.object({
      attempt: z.int(),
      outcome: OutcomeState,
      agrees: z.boolean(),
      reasons: z.array(z.string()),
    }),
  ),
});

export const QualificationReport = z.object({
  attempts: z.int(),
  minimumAgreement: z.number(),
  passed: z.boolean(),
  probes: z.array(ProbeAttempts),
});
export type QualificationReport = z.infer<typeof QualificationReport>;
