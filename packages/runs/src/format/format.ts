import type { Evaluation } from "@plumbline/contracts";
import type * as z from "zod";
import type { StoredScore } from "./stored-score.js";

/** How a run was made and scored. A stored run keeps its rules, so that its verdict stands. */
export type RunRules = {
  /** A label decides the output that it was given to, and corrects the pass rate. */
  labelsDecide: boolean;
  /** A suspected catch was tested in further trials. Otherwise the planned trials decided. */
  confirmsCatches: boolean;
  /** Checks read the answer before it was redacted. */
  checksSawRealText: boolean;
  /** The same files would load into the same evaluation today, so the two can be compared. */
  loadsAsToday: boolean;
};

export const TODAYS_RULES: RunRules = {
  labelsDecide: true,
  confirmsCatches: true,
  checksSawRealText: true,
  loadsAsToday: true,
};

/** Reads the files of one version of the run format into today's model. */
export type FormatReader = {
  rules: RunRules;
  evaluation(snapshot: unknown, file: string): Evaluation;
  score: z.ZodType<StoredScore>;
};
