import { countBy } from "@plumbline/helpers";
import * as z from "zod";
import { Fingerprint, isAmong } from "./fingerprint.js";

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

/**
 * Tells which of today's labels were tuned on. Where a tuned one is gone, a label that the split does
 * not know is taken for an edit of it, if they share a part that no other had. An output that was
 * drawn is not edited, so there only the response can show that.
 */
export function tunedAmong(
  { tuning, heldBack }: Pick<LabelSplit, "tuning" | "heldBack">,
  today: readonly Fingerprint[],
): (print: Fingerprint, isDrawn: boolean) => boolean {
  const [isTuned, isHeldBack, isPresent] = [isAmong(tuning), isAmong(heldBack), isAmong(today)];
  const gone = tuning.filter((print) => !isPresent(print));
  const marksOf = (part: string): Set<string> => {
    const times = countBy([...tuning, ...heldBack], (print) => print[part]);
    return new Set(
      gone.flatMap((print) => print[part] ?? []).filter((one) => times.get(one) === 1),
    );
  };
  const [responses, inputs] = [marksOf("response"), marksOf("input")];
  return (print, isDrawn) =>
    isTuned(print) ||
    (!isHeldBack(print) &&
      (responses.has(print.response) || (!isDrawn && inputs.has(print.input ?? ""))));
}
