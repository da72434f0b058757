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

type Parts = Pick<LabelSplit, "tuning" | "heldBack">;

/** Tells where an earlier split put each of today's labels, though it may have been edited since. */
export function partsUnder(
  split: Parts,
  today: readonly Fingerprint[],
): (print: Fingerprint, isDrawn: boolean) => keyof Parts | undefined {
  const all = [...split.tuning, ...split.heldBack];
  const [responses, inputs] = ["response", "input"].map((part) => countBy(all, (one) => one[part]));
  const isPresent = isAmong(today);
  const parts = (["tuning", "heldBack"] as const).map((name) => ({
    name,
    has: isAmong(split[name]),
    gone: split[name].filter((print) => !isPresent(print)),
  }));
  // They share a part that no other label had, or one lacks the input. Nobody rewords a drawn output.
  const isEditOf = (old: Fingerprint, print: Fingerprint, isDrawn: boolean): boolean =>
    old.response === print.response
      ? !old.input || !print.input || responses?.get(old.response) === 1
      : !isDrawn && !!old.input && old.input === print.input && inputs?.get(old.input) === 1;
  return (print, isDrawn) =>
    (
      parts.find(({ has }) => has(print)) ??
      parts.find(({ gone }) => gone.some((old) => isEditOf(old, print, isDrawn)))
    )?.name;
}
