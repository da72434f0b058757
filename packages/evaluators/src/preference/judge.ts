import {
  CHOICE_NAMES,
  Choice,
  type Grade,
  isIdentical,
  type Pair,
  swapChoice,
} from "@plumbline/contracts";
import { allFinished } from "@plumbline/helpers";
import { type Asker, type Reading, readSchemaAnswer } from "@plumbline/judge-client";
import * as z from "zod";
import { askJudge, type JudgeAnswer, type JudgeCall } from "../ask-judge.js";
import { cutNote, unscored } from "../criteria.js";
import type { Submission } from "../submission.js";
import { Better, pairPrompt } from "./prompt.js";

const AcceptedReply = z.object({
  note: z.string().nullish(),
  better: z.string().trim().toLowerCase().pipe(Better),
});

/** What the judge said in one order. `choice` names the place in which it saw the answer. */
type Verdict = { choice: Choice; note: string };

const IDENTICAL: Grade = {
  status: "graded",
  level: Choice.tie,
  note: "The two answers are the same, so the judge was not asked.",
};

/** Compares two answers in both orders. A judge that changes its mind with the order has said tie. */
export async function askPairJudge(
  client: Asker,
  submission: Submission,
  { onReplaced, ...call }: JudgeCall,
): Promise<Grade> {
  const { evidence = "", columns: { second = "" } = {} } = submission;
  const first = String(evidence);
  if (isIdentical({ first, second })) return IDENTICAL;
  const read = (reply: string): Reading<Verdict> => readVerdict(reply, submission);
  const ask = (pair: Pair): Promise<JudgeAnswer<Verdict>> =>
    askJudge(client, { ...pairPrompt(submission, pair), read }, call);
  const asking = [ask({ first, second }), ask({ first: second, second: first })] as const;
  // Where one order fails, the other's answer is still stored for the next try.
  await allFinished([...asking]);
  const [given, swapped] = await Promise.all(asking);
  if (!given.ok) return unscored(given.problem);
  if (!swapped.ok) return unscored(`with the answers swapped, ${swapped.problem}`);
  if (given.replaced || swapped.replaced) {
    const earlier = gradeOf((given.replaced ?? given).value, (swapped.replaced ?? swapped).value);
    onReplaced?.(
      earlier,
      [given, swapped].flatMap(({ replaced }) => replaced?.receipts ?? []),
    );
  }
  return gradeOf(given.value, swapped.value);
}

function readVerdict(reply: string, submission: Submission): Reading<Verdict> {
  const { criterion, evidence, columns, input, reference } = submission;
  const material = JSON.stringify([evidence, columns?.second, input, reference]);
  const answer = readSchemaAnswer(reply, AcceptedReply, material);
  if (!answer.ok) return answer;
  const { better, note } = answer.value;
  return { ok: true, value: { choice: Choice[better], note: cutNote(criterion, note ?? "") } };
}

function gradeOf(given: Verdict, swapped: Verdict): Grade {
  const orders: [Choice, Choice] = [given.choice, swapChoice(swapped.choice)];
  const [before, after] = orders.map((choice) => CHOICE_NAMES[choice]);
  const agrees = before === after;
  const lines = [
    !agrees && `It said ${before}, and ${after} once they changed places, so this is a tie.`,
    given.note && `As given: ${given.note}`,
    swapped.note && `Swapped, so that its "first" is the second answer: ${swapped.note}`,
  ];
  const note = lines.filter(Boolean).join("\n");
  return { status: "graded", level: agrees ? given.choice : Choice.tie, note, orders };
}
