import type { Criterion, Grade } from "@plumbline/contracts";
import {
  type CallOptions,
  type JudgeClient,
  type NonceQuestion,
  type Question,
  type Reading,
  readSchemaAnswer,
} from "@plumbline/judge-client";
import * as z from "zod";
import { readAnswerBlock } from "../answer-block.js";
import { graded, isLevelOf, levelList, unscored } from "../criteria.js";
import { EvaluatorError, type Grading } from "../evaluator.js";
import { INSTRUCTIONS, rubricMessage, type Submission } from "./rubric-prompt.js";

type Grades = Record<string, Grade>;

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

/** The client converts each schema object once, so trials with the same criteria share one. */
const wantedReplies = new Map<string, z.ZodType>();

/** Grades every submission in one request, by criterion key. */
export async function askRubricJudge(
  client: JudgeClient,
  submissions: Submission[],
  { onReceipts, ...call }: CallOptions & Pick<Grading, "onReceipts">,
): Promise<Grades> {
  const answer = await client.ask({ ...questionFor(client, submissions), ...call });
  onReceipts?.(answer.receipts);
  if (answer.status === "answered") return answer.value;
  if (answer.kind === "unavailable" || answer.kind === "over-budget") {
    throw new EvaluatorError(`the judge could not be asked: ${answer.reason}`);
  }
  return Object.fromEntries(
    submissions.map(({ criterion }) => [criterion.key, unscored(answer.reason)]),
  );
}

function questionFor(
  { channel }: JudgeClient,
  submissions: Submission[],
): Question<Grades> | NonceQuestion<Grades> {
  const criteria = submissions.map(({ criterion }) => criterion);
  const material = JSON.stringify(
    submissions.map(({ evidence, input, reference }) => [evidence, input, reference]),
  );
  const read = (reply: string): Reading<Grades> => readGrades(reply, criteria, material);
  if (channel === "http") {
    return {
      system: INSTRUCTIONS,
      user: rubricMessage(submissions),
      constraint: wantedReply(criteria),
      read,
    };
  }
  // A command may echo the evidence, so only a block with this call's nonce counts as its answer.
  return {
    withNonce: (nonce) => ({
      system: INSTRUCTIONS,
      user: rubricMessage(submissions, nonce),
      read(reply) {
        const block = readAnswerBlock(reply, nonce);
        return block.ok ? read(block.value) : block;
      },
    }),
  };
}

/**
 * Fixes the entries' number and ids, since a small model otherwise writes one for each level, and
 * the note's length, since it otherwise repeats itself up to the output limit. The score stays
 * free: one off the scale shows confusion, which a forced level would hide.
 */
function wantedReply(criteria: Criterion[]): z.ZodType {
  const rubricIds = criteria.map(({ rubricId }) => rubricId);
  const criterionIds = criteria.map(({ criterionId }) => criterionId);
  const longest = Math.max(...criteria.map(({ maxNoteLength }) => maxNoteLength));
  const key = JSON.stringify([rubricIds, criterionIds, longest]);
  const known = wantedReplies.get(key);
  if (known) return known;
  const entry = Entry.extend({
    rubricId: z.enum(rubricIds),
    criterionId: z.enum(criterionIds),
    note: longest <= LONGEST_ENFORCED_NOTE ? z.string().max(longest) : z.string(),
  });
  const reply = z.object({ scores: z.array(entry).length(criteria.length) });
  wantedReplies.set(key, reply);
  return reply;
}

function readGrades(reply: string, criteria: Criterion[], material: string): Reading<Grades> {
  const answer = readSchemaAnswer(reply, AcceptedReply, material);
  if (!answer.ok) return answer;
  const problems: string[] = [];
  const grades = criteria.flatMap((criterion) => {
    const { key, rubricId, criterionId } = criterion;
    const name = `rubricId "${rubricId}", criterionId "${criterionId}"`;
    const [entry, ...others] = answer.value.scores.filter(
      (one) => one.rubricId === rubricId && one.criterionId === criterionId,
    );
    if (!entry || others.length > 0) problems.push(`there must be exactly one entry for ${name}`);
    else if (isLevelOf(criterion, entry.score)) {
      return [[key, graded(criterion, entry.score, entry.note ?? "")] as const];
    } else problems.push(`the score for ${name} must be one of ${levelList(criterion)}`);
    return [];
  });
  return problems.length > 0
    ? { ok: false, problem: problems.join("; ") }
    : { ok: true, value: Object.fromEntries(grades) };
}
