import { Reason } from "@plumbline/eval-quality";
import * as z from "zod";

/** States go by the names that `probeStateOf` gives. */
const ProbeAttempts = z.object({
  probeId: z.string(),
  armId: z.string(),
  expectedOutcome: z.string(),
  agreement: z.number(),
  attempts: z.array(
    z.object({
      attempt: z.int(),
      outcome: z.string(),
      agrees: z.boolean(),
      reasons: z.array(Reason),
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
