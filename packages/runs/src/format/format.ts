import { existsSync } from "node:fs";
import type { Evaluation } from "@plumbline/contracts";
import {
  checkShape,
  hashFile,
  InputError,
  type JournalFormat,
  type LineSpan,
  type Problem,
} from "@plumbline/io";
import type * as z from "zod";
import type { StoredScore } from "./stored-score.js";
import type { TrialDetails, TrialSummary } from "./trial-entries.js";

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
  /** The IDs of the default expectations that a case got only then, or gets only today. */
  differingDefaults: readonly string[];
};

export const TODAYS_RULES: RunRules = {
  labelsDecide: true,
  confirmsCatches: true,
  checksSawRealText: true,
  loadsAsToday: true,
  differingDefaults: [],
};

/** Reads the files of one version of the run format into today's model. */
export type FormatReader = {
  rules: RunRules;
  evaluation(snapshot: unknown, files: { evaluation: string; cases: string }): Promise<Evaluation>;
  trials(
    path: string,
    readEvaluation: () => Promise<Evaluation>,
  ): AsyncIterable<{ entry: TrialSummary; span: LineSpan }>;
  trialDetails: JournalFormat<TrialDetails>;
  /** Gives an agent's qualification report today's shape. */
  qualification(written: unknown): unknown;
  score: z.ZodType<StoredScore>;
};

/** Checks a value and returns it untouched. Parsing would reorder keys, on which digests depend. */
export function asWritten<T>(value: unknown, schema: z.ZodType, file: string): T {
  checkShape(value, schema, { file });
  return value as T;
}

export async function digestFile(file: string): Promise<string | undefined> {
  return existsSync(file) ? `sha256:${await hashFile(file)}` : undefined;
}

export async function requireDigest(file: string, digest: string): Promise<void> {
  if ((await digestFile(file)) !== digest) throw new InputError(altered(file));
}

export function altered(file: string): Problem {
  return {
    file,
    rule: "evidence-digest",
    message: "is missing or differs from what the run wrote; restore it, or run again",
  };
}
