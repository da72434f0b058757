import type {
  Asker,
  CallOptions,
  NonceQuestion,
  Question,
  Reading,
  Receipt,
} from "@plumbline/judge-client";
import { answerBlockLine, readAnswerBlock } from "./answer-block.js";
import { EvaluatorError } from "./evaluator.js";
import type { JudgePrompt } from "./judge-prompt.js";
import type { Asking } from "./scorer.js";

/** What the built-in judge is asked, and how its reply is read. */
export type JudgeQuestion<T> = JudgePrompt & { read(reply: string): Reading<T> };

export type JudgeCall = CallOptions & Pick<Asking, "onReceipts" | "onReplaced">;

/** An answer, with the stored one that it replaces, or what made the reply unusable. */
export type JudgeAnswer<T> =
  | { ok: true; value: T; replaced?: { value: T; receipts: readonly Receipt[] } }
  | { ok: false; problem: string };

/** Rejects with an `EvaluatorError` where the judge could not be asked at all. */
export async function askJudge<T>(
  client: Asker,
  question: JudgeQuestion<T>,
  { onReceipts, ...call }: Omit<JudgeCall, "onReplaced">,
): Promise<JudgeAnswer<T>> {
  const answer = await client.ask({ ...questionFor(client, question), ...call });
  onReceipts?.(answer.receipts);
  if (answer.status === "answered")
    return { ok: true, value: answer.value, replaced: answer.replaced };
  if (answer.kind === "unavailable" || answer.kind === "over-budget") {
    throw new EvaluatorError(`the judge could not be asked: ${answer.reason}`);
  }
  return { ok: false, problem: answer.reason };
}

function questionFor<T>(
  { channel }: Asker,
  { system, data, constraint, read }: JudgeQuestion<T>,
): Question<T> | NonceQuestion<T> {
  if (channel === "http") return { system, user: data, constraint, read };
  // A command may echo the evidence, so only a block with this call's nonce counts as its answer.
  return {
    withNonce: (nonce) => ({
      system,
      user: `${answerBlockLine(nonce)}\n\n${data}`,
      read(reply) {
        const block = readAnswerBlock(reply, nonce);
        return block.ok ? read(block.value) : block;
      },
    }),
  };
}
