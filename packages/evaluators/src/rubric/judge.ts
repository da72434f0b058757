import { type Criterion, type Grade, materialOf } from "@plumbline/contracts";
import { type JudgeClient, type Reading, readSchemaAnswer } from "@plumbline/judge-client";
import * as z from "zod";
import { askJudge, type JudgeCall } from "../ask-judge.js";
import { graded, isLevelOf, levelList, unscored } from "../criteria.js";
import { shownGuidance } from "../guidance.js";
import type { Submission } from "../submission.js";
import { instructionsFor, rubricMessage } from "./prompt.js";

/** A model writes in this order, so its level follows from its note and not the other way round. */
const Entry = z.object({
  rubricId: z.string(),
  criterionId: z.string(),
  note: z.string(),
  score: z.int(),
});
const AcceptedReply = z.object({ scores: z.array(Entry.extend({ note: z.string().nullish() })) });

/** llama.cpp unrolls a length into its grammar, and refuses 2,000 or more. */
const LONGEST_ENFORCED_NOTE = 1999;

/** The client converts each schema object once, so trials with the same criterion share one. */
const wantedReplies = new Map<string, z.ZodType>();

/** Grades one response on one criterion. */
export async function askRubricJudge(
  client: JudgeClient,
  submission: Submission,
  { onReplaced, ...call }: JudgeCall,
): Promise<Grade> {
  const question = {
    system: instructionsFor(submission.criterion),
    data: rubricMessage(submission),
    constraint: wantedReply(submission.criterion),
    read: (reply: string) => readGrade(reply, submission),
  };
  const answer = await askJudge(client, question, call);
  if (!answer.ok) return unscored(answer.problem);
  if (answer.replaced) onReplaced?.(answer.replaced.value, answer.replaced.receipts);
  return answer.value;
}

/**
 * Fixes the entries' number and ids, since a small model otherwise writes one for each level, and
 * the note's length, since it otherwise repeats itself up to the output limit. The score stays
 * free: one off the scale shows confusion, which a forced level would hide.
 */
function wantedReply({ rubricId, criterionId, maxNoteLength }: Criterion): z.ZodType {
  const key = JSON.stringify([rubricId, criterionId, maxNoteLength]);
  const known = wantedReplies.get(key);
  if (known) return known;
  const entry = Entry.extend({
    rubricId: z.enum([rubricId]),
    criterionId: z.enum([criterionId]),
    note: maxNoteLength <= LONGEST_ENFORCED_NOTE ? z.string().max(maxNoteLength) : z.string(),
  });
  const reply = z.object({ scores: z.array(entry).length(1) });
  wantedReplies.set(key, reply);
  return reply;
}

function readGrade(reply: string, submission: Submission): Reading<Grade> {
  const { criterion, evidence, input, reference, columns } = submission;
  const { rubricId, criterionId } = criterion;
  const shown = [evidence, input, reference, materialOf(criterion, { columns })];
  const material = JSON.stringify([...shown, shownGuidance(criterion).examples]);
  const answer = readSchemaAnswer(reply, AcceptedReply, material);
  if (!answer.ok) return answer;
  const name = `rubricId "${rubricId}", criterionId "${criterionId}"`;
  const [entry, ...others] = answer.value.scores.filter(
    (one) => one.rubricId === rubricId && one.criterionId === criterionId,
  );
  if (!entry || others.length > 0) {
    return { ok: false, problem: `there must be exactly one entry for ${name}` };
  }
  return isLevelOf(criterion, entry.score)
    ? { ok: true, value: graded(criterion, entry.score, entry.note ?? "") }
    : { ok: false, problem: `the score for ${name} must be one of ${levelList(criterion)}` };
}
