import type { Label, WorkedExample } from "@plumbline/contracts";
import type { Confirmation } from "@plumbline/judge-calibration";
import type { Spending } from "./store/manifest.js";

/** A label that the judge keeps contradicting, with the judge's level and reason. */
export type DoubtfulLabel = WorkedExample &
  Pick<Label, "source"> & { judged: number; reason: string };

/** What `align` found for one rubric. Plain data, fit for JSON. */
export type RubricAlignment = {
  id: string;
  /** The agreement on the labels held back. Without a candidate, `after` is `before`. */
  before: number;
  after: number;
  adopted: boolean;
  confirmation: Confirmation;
  /** Which attempt on the labels held back this was, from 1. */
  attempt: number;
  /** `placedEarlier` kept the part that an earlier `align` gave them. */
  labels: { tuning: number; heldBack: number; placedEarlier: number };
  /** How many of the tuning part the judge missed. */
  misses: number;
  /** What was measured, whether or not it was adopted. */
  candidate?: { guidance?: string; examples: (WorkedExample & Pick<Label, "source">)[] };
  guidanceProblem?: string;
  doubtfulLabels: DoubtfulLabel[];
  /** The files that were changed, relative to the evaluation's folder. */
  written: string[];
};

export type Alignment = {
  rubrics: RubricAlignment[];
  spending: Spending;
  /** Why it ended before every rubric was done. */
  incomplete?: string;
};
