import type { ChatMessage } from "../model/index.js";
import { historyOf } from "./model-calls.js";
import { describeSpan, type Span } from "./span.js";
import { endsOnCall, replyTextOf, statedBy, UNCLEAR } from "./stated.js";
import type { Tree } from "./tree.js";

export type Answer = {
  output?: string;
  whyNoOutput?: string;
  /** The span that states it. */
  source?: Span;
  /** The calls that may have written it, in order of their end. */
  writers: Span[];
};

const NOT_CAPTURED =
  "holds no whole answer; turn on the instrumentation's capture of content, and raise its limits on attributes";

/**
 * What the user got. `path` leads from the root to the last of `steps`, which are the calls that
 * may answer, in order of their end. `chat` is what that last one was sent.
 */
export function answerOf(tree: Tree, path: Span[], steps: Span[], chat?: ChatMessage[]): Answer {
  const writers = steps.slice(-1);
  const [last] = writers;
  // The outermost span speaks last, after any guard or rewriting.
  for (const source of path) {
    const output = statedBy(source, last?.kind === "model" ? last : undefined);
    if (output === undefined) continue;
    if (output === UNCLEAR) {
      const whyNoOutput = `The output is blank or a framework's state; name the answer with columns: { output: output.value.KEY } or lastReply. See the ${describeSpan(source)}.`;
      return { whyNoOutput, source, writers };
    }
    const rivals = rivalsOf(tree.outside(source, steps), output, last, chat);
    const [rival] = rivals;
    if (!rival) {
      const writer = steps.findLast((step) => replyTextOf(step) === output);
      return { output, source, writers: writer ? [writer] : writers };
    }
    const whyNoOutput = `Two calls may hold the answer; choose with columns: { output: firstReply }, lastReply or a root attribute. They are the ${describeSpan(rival)} and the ${describeSpan(source)}.`;
    return { whyNoOutput, source, writers: [...rivals, ...writers] };
  }
  const end = last ?? path[0] ?? (tree.spans[0] as Span);
  const why = endsOnCall(end) ? "ends on a tool call, and no answer follows" : NOT_CAPTURED;
  return { whyNoOutput: `The ${describeSpan(end)} ${why}.`, writers };
}

/** Whether a step ended with words for someone, captured or not. */
export function answers(step: Span): boolean {
  if (step.kind !== "model") return statedBy(step, undefined) !== undefined;
  return step.error === undefined && step.finish !== "paused" && !endsOnCall(step);
}

/** The answers that the last call does not go on from, as one that writes a title does not. */
function rivalsOf(steps: Span[], output: string, last?: Span, chat: ChatMessage[] = []): Span[] {
  const said = new Set(chat.filter(({ role }) => role === "assistant").map(textOf));
  return steps.filter((step) => {
    const text = replyTextOf(step);
    if (step === last || !answers(step) || text === output) return false;
    // What follows a reply that was cut off may be only the rest of it.
    if (text === undefined || step.finish === "length" || !said.has(text.trim())) return true;
    return instructionsIn(historyOf(step)) !== instructionsIn(chat);
  });
}

function instructionsIn([first]: ChatMessage[] = []): string | undefined {
  return first?.role === "system" ? first.content : undefined;
}

function textOf({ content }: ChatMessage): string {
  return content.trim();
}
