import type { Interval } from "@plumbline/judge-calibration";

/**
 * A finding's effect in percentage points: the second group's rate less the first's or, in a
 * compound finding, the second condition's rate where the first holds less where it does not.
 */
export type AuditedEffect = {
  /** By the participant's labels. Null if a side has no known label. */
  claimed: number | null;
  /** As the blind pass would find it in the whole population. Null if the sample cannot say. */
  estimate: number | null;
  /** Allows for the draw of the sample, not for documents beyond this corpus. */
  interval95: Interval | null;
};
