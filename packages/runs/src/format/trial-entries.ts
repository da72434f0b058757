import {
  asVariant,
  combinedDetails,
  type Evaluation,
  Grade,
  Judgment,
  Trial,
  TrialRecord,
  trialOf,
  Usage,
  variantIdsOf,
} from "@plumbline/contracts";
import { assessTrial, TrialResult } from "@plumbline/eval-quality";
import type { JournalFormat } from "@plumbline/io";
import * as z from "zod";
import { StoredTranscript, storeTranscript, without } from "./stored-transcript.js";

// The lines of `trials.jsonl`. Each is read in two ways: its summary when a run is opened, and its
// details only when somebody asks for them.

/** What the target gave in a trial. */
export type Observed = Pick<TrialRecord, "transcript" | "checked" | "redacted">;

/** What is large in a trial. A line holds the parts that became known with it. */
export type TrialDetails = Partial<Omit<TrialRecord, keyof Trial>>;

/** By preference: the judge's choice between the first variant's answer and a trial's, and a label's. */
const Choices = z.record(z.string(), z.object({ grade: Grade, label: z.int().optional() }));
export type Choices = z.infer<typeof Choices>;

/** Each part is kept as soon as it is known, so a judge's failure never costs a target's answer. */
export type TrialEntry = Trial &
  TrialDetails &
  (
    | (Observed & {
        kind: "observed";
        skipped?: { stepId: string; reason: string }[];
        usage?: Usage;
      })
    // What the scorers of the real text said, while the others have yet to answer.
    | { kind: "scored"; judgment: Judgment }
    | { kind: "judged"; judgment: Judgment }
    | { kind: "compared"; choices: Choices }
    | { kind: "open"; problem: string }
  );

/** All that memory holds of a line. It is enough for the verdict. */
export type TrialSummary = Trial &
  (
    | { kind: "observed"; usage?: Usage }
    | { kind: "scored" }
    | { kind: "judged"; result: TrialResult }
    | { kind: "compared"; choices: Choices }
    | { kind: "open"; problem: string }
  );

/** What a stored result leaves out. */
const PASSED = {
  callFailed: false,
  failures: [],
  errors: [],
  grades: {},
  findings: [],
  disagreements: [],
};

const StoredSummary = z
  .discriminatedUnion("kind", [
    Trial.extend({ kind: z.literal("observed"), usage: Usage.optional() }),
    Trial.extend({ kind: z.literal("scored") }),
    Trial.extend({
      kind: z.literal("judged"),
      result: TrialResult.omit({ armId: true, caseId: true, index: true }).partial(),
    }),
    Trial.extend({ kind: z.literal("compared"), choices: Choices }),
    Trial.extend({ kind: z.literal("open"), problem: z.string() }),
  ])
  .transform((line): TrialSummary => {
    if (line.kind !== "judged") return line;
    const { kind, result, ...key } = line;
    return { ...line, result: { ...key, ...PASSED, ...result } };
  });

const StoredDetails = TrialRecord.pick({
  checked: true,
  redacted: true,
  ungrantedPaths: true,
  production: true,
  faults: true,
}).extend({
  transcript: StoredTranscript.optional(),
  judgment: Judgment.optional(),
});

const JOURNAL = { name: "plumbline-trials", version: 2 };
export const SUMMARIES: JournalFormat<TrialSummary> = { ...JOURNAL, entry: StoredSummary };
export const DETAILS: JournalFormat<TrialDetails> = { ...JOURNAL, entry: StoredDetails };

export function storeEntry(entry: TrialEntry & { result?: TrialResult }): object {
  const { result } = entry;
  return {
    ...entry,
    transcript: entry.transcript && storeTranscript(entry.transcript),
    result: result && without({ ...trialOf(entry), ...PASSED }, result),
  };
}

export function trialKey({ variantId, armId, caseId, index, importedFor }: Trial): string {
  // Only a case's ID may hold any text, so it comes last.
  return [index, armId, importedFor, variantId, caseId].join("\n");
}

/** Joins what the target gave with what was made of it, which may hold a transcript of its own. */
export function recordFrom(
  trial: Trial,
  answer: TrialDetails | undefined,
  judged: TrialDetails,
): TrialRecord | undefined {
  const { transcript, checked, redacted } = judged.transcript ? judged : (answer ?? {});
  const { judgment, ungrantedPaths, production, faults } = judged;
  if (!transcript || !judgment) return undefined;
  const record = { transcript, checked, redacted, ungrantedPaths, judgment, production, faults };
  return Object.assign(trialOf(trial), record);
}

export function assessorOf(whole: Evaluation): (record: TrialRecord) => TrialResult {
  const variants = new Map(
    variantIdsOf(whole).map((id) => {
      const evaluation = asVariant(whole, id);
      return [id, { evaluation, cases: new Map(evaluation.cases.map((one) => [one.id, one])) }];
    }),
  );
  return (record) => {
    const { evaluation = whole, cases } = variants.get(record.variantId) ?? {};
    const testCase = cases?.get(record.caseId);
    if (!testCase) throw new Error(`the evaluation has no case ${record.caseId}`);
    const result = assessTrial(evaluation, testCase, record);
    return whole.variants ? Object.assign(result, { used: usedIn(record) }) : result;
  };
}

function usedIn({ transcript }: TrialRecord): TrialResult["used"] {
  const { durationMs, usage } = combinedDetails(transcript.steps);
  const costUsd = usage?.unpricedReplies ? undefined : usage?.costUsd;
  return { durationMs, tokens: usage && usage.inputTokens + usage.outputTokens, costUsd };
}
