import * as z from "zod";
import { Fingerprint } from "./fingerprint.js";

export const SPLIT_FORMAT = { format: "plumbline-label-split", version: 1 } as const;

/** Which of a rubric's labels `align` tuned on, and which it held back to measure the result. */
export const LabelSplit = z.object({
  format: z.literal(SPLIT_FORMAT.format, "is not a file that `tea-evaluate align` wrote"),
  version: z.literal(SPLIT_FORMAT.version, "is from a later release; upgrade tea-evaluate"),
  tuning: z.array(Fingerprint),
  heldBack: z.array(Fingerprint),
  /** A digest of each measurement on the labels held back, the earliest first. */
  attempts: z.array(z.string()),
});
export type LabelSplit = z.infer<typeof LabelSplit>;
