import { dirname, join } from "node:path";
import { digestBytes, Grade } from "@plumbline/contracts";
import { type Evaluator, guidanceSentences, shownGuidance } from "@plumbline/evaluators";
import { type Journal, type JournalFormat, openJournal, readJournal } from "@plumbline/io";
import type { RunFolder } from "@plumbline/runs";
import * as z from "zod";

const Entry = z.union([
  z.object({ key: z.string(), grade: Grade, run: z.string().optional() }),
  z.object({ judge: z.string(), forgottenAt: z.string() }),
]);
type Entry = z.infer<typeof Entry>;

const FORMAT: JournalFormat<Entry> = { name: "plumbline-grades", version: 1, entry: Entry };

type Stored = {
  judge: string;
  grades: Map<string, Grade>;
  forgottenAt?: string;
  /** Set for a fresh run, which uses no grades but its own. */
  run?: string;
};

/** Lends an evaluator whose grades of labels are kept as they arrive, unless it keeps its own. */
export async function withStoredGrades<T>(
  evaluator: Evaluator,
  { directory, manifest }: RunFolder,
  use: (storing: Evaluator) => Promise<T>,
): Promise<T> {
  if (evaluator.records || evaluator.store) return use(evaluator);
  // Without a key, nothing tells whether a later run's evaluator is still the same one.
  const isShared = evaluator.gradingKey !== undefined;
  const path = join(isShared ? dirname(directory) : directory, "grades.jsonl");
  const judge = digestBytes(JSON.stringify([evaluator.judgeIdentity, evaluator.gradingKey]));
  const run = isShared && manifest.fresh ? manifest.invocationId : undefined;
  const stored: Stored = { judge, grades: new Map(), run };
  for await (const entry of readJournal(path, FORMAT)) {
    if ("key" in entry) {
      if (!run || entry.run === run) stored.grades.set(entry.key, entry.grade);
    } else if (entry.judge === judge) stored.forgottenAt = entry.forgottenAt;
  }

  const journal = openJournal(path, FORMAT);
  return use(storing(evaluator, stored, journal)).finally(() => journal.close());
}

function storing(evaluator: Evaluator, stored: Stored, journal: Journal<Entry>): Evaluator {
  return {
    ...evaluator,
    store: {
      forgottenAt: async () => stored.forgottenAt,
      async forget() {
        stored.forgottenAt = new Date().toISOString();
        journal.append({ judge: stored.judge, forgottenAt: stored.forgottenAt });
      },
    },

    async grade(criterion, example, grading) {
      if (grading.recheck) return evaluator.grade(criterion, example, grading);
      const { key: name, question, levels, penalties, maxNoteLength } = criterion;
      const asked = [evaluator.gradingKey, name, question, levels, example, grading.repeat];
      // Left out where there are none, which keeps the keys of grades that are already stored.
      const penalized = penalties.length > 0 ? [{ penalties, maxNoteLength }] : [];
      const told = guidanceSentences([criterion]);
      const guided = told.length > 0 ? [{ told, ...shownGuidance(criterion) }] : [];
      const since = stored.forgottenAt ? [stored.forgottenAt] : [];
      const key = digestBytes(
        JSON.stringify([evaluator.judgeIdentity, ...asked, ...penalized, ...guided, ...since]),
      );
      const earlier = stored.grades.get(key);
      if (earlier) return earlier;
      const grade = await evaluator.grade(criterion, example, grading);
      if (grade.status === "graded") journal.append({ key, grade, run: stored.run });
      return grade;
    },
  };
}
