import { type Grade, materialOf } from "@plumbline/contracts";
import { type Asker, type Reading, readSchemaAnswer } from "@plumbline/judge-client";
import * as z from "zod";
import { askJudge, type JudgeCall } from "../ask-judge.js";
import { graded, isLevelOf, levelList, unscored } from "../criteria.js";
import { shownGuidance } from "../guidance.js";
import type { Submission } from "../submission.js";
import { Entry, rubricPrompt } from "./prompt.js";

const AcceptedReply = z.object({ scores: z.array(Entry.extend({ note: z.string().nullish() })) });

/** Grades one response on one criterion. */
export async function askRubricJudge(
  client: Asker,
  submission: Submission,
  { onReplaced, ...call }: JudgeCall,
): Promise<Grade> {
  const question = {
    ...rubricPrompt(submission),
    read: (reply: string) => readGrade(reply, submission),
  };
  const answer = await askJudge(client, question, call);
  if (!answer.ok) return unscored(answer.problem);
  if (answer.replaced) onReplaced?.(answer.replaced.value, answer.replaced.receipts);
  return answer.value;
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
