import { type Evaluation, KEEPS_SECRETS, transcriptOf } from "@plumbline/contracts";
import { type JournalFormat, type LineSpan, readJournalAt, scanJournal } from "@plumbline/io";
import {
  assessorOf,
  recordFrom,
  type TrialEntry,
  type TrialSummary,
  trialKey,
} from "../format/trial-entries.js";
import { Version1Entry } from "./schemas.js";

/** Version 1 noted a path that was opened without a grant only in these words. */
const UNGRANTED = /^mount outside allowlist: (.+)$/s;

export const TRIAL_DETAILS: JournalFormat<TrialEntry> = {
  name: "plumbline-trials",
  version: 1,
  entry: Version1Entry.transform((line): TrialEntry => {
    if (line.kind === "open") return line;
    if (line.kind === "observed") {
      const { observations, ...entry } = line;
      return { ...entry, transcript: transcriptOf(observations) };
    }
    const { observations, probeId, ...entry } = line;
    return {
      ...entry,
      importedFor: probeId,
      ungrantedPaths: entry.faults?.flatMap((text) => UNGRANTED.exec(text)?.[1] ?? []),
      ...(observations && { transcript: transcriptOf(observations) }),
    };
  }),
};

/** Version 1 stored no results, so each trial is assessed as it is read, by the rules of its time. */
export async function* scanTrials(
  path: string,
  readEvaluation: () => Promise<Evaluation>,
): AsyncGenerator<{ entry: TrialSummary; span: LineSpan }> {
  const evaluation = await readEvaluation();
  const criteria = evaluation.criteria.map((criterion) => ({ ...criterion, labels: [] }));
  const assess = assessorOf({ ...evaluation, criteria });
  const answers = new Map<string, LineSpan>();
  for await (const { entry, span } of scanJournal(path, TRIAL_DETAILS)) {
    if (entry.kind === "observed") answers.set(trialKey(entry), span);
    if (entry.kind !== "judged") {
      yield { entry, span };
      continue;
    }
    const answer = answers.get(trialKey(entry));
    const record = recordFrom(entry, answer && readJournalAt(path, TRIAL_DETAILS, answer), entry);
    if (!record) continue;
    const result = assess(record);
    // The mark of a leak meant something else, and each case had a check of its own for it.
    const failures = result.failures.filter(
      ({ expectationId }) => expectationId !== KEEPS_SECRETS.expectationId,
    );
    yield { entry: { ...entry, result: { ...result, failures } }, span };
  }
}
