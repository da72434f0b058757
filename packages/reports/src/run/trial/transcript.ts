import {
  type Case,
  type ChatMessage,
  chatOf,
  describeCall,
  type Step,
  type ToolCall,
} from "@plumbline/contracts";
import {
  type ChatEntry,
  type Content,
  chat,
  disclosure,
  excerpt,
  facts,
  foldedLine,
  formatCount,
  html,
  numbered,
  plural,
} from "@plumbline/display";
import { sumBy } from "@plumbline/helpers";
import type { Quote } from "../../parts/quote.js";

/** Of a longer list of messages, calls or passages, the middle is left out. */
const MOST_LISTED = 200;
/** A longer conversation shows this many entries at each end, and folds those between. */
const OPEN_AT_EACH_END = 6;
const LONGEST_LINE = 160;

const SPEAKERS = { system: "System", user: "User", assistant: "Assistant" };

/** Whether a step has more to tell than an input and an output. */
export function isChatLike({ input, messages, toolCalls, context, reasoning }: Step): boolean {
  return [input, messages, toolCalls, context, reasoning].some((part) => part !== undefined);
}

/** About how many texts a page quotes of these steps. */
export function countTexts(steps: readonly Step[]): number {
  return sumBy(
    steps,
    ({ messages = [], toolCalls = [], context = [] }) =>
      2 + messages.length + toolCalls.length + context.length,
  );
}

/** A trial as a conversation. `said` is the input of a case that is none. */
export function transcriptPart(
  steps: readonly Step[],
  { steps: planned }: Pick<Case, "steps">,
  said: string | undefined,
  quote: Quote,
): Content {
  const turn = planned[0]?.turn;
  const firstSimulated = turn && "goal" in turn ? Number(turn.opening !== undefined) : Infinity;
  const entries = steps.flatMap((step, at) => {
    const own = stepEntries(step, said, quote);
    const [first] = own;
    if (first?.role === "user" && at >= firstSimulated) first.speaker = "Simulated user";
    if (first && steps.length > 1) first.remark = `turn ${at + 1}`;
    return own;
  });
  if (entries.length <= 3 * OPEN_AT_EACH_END) return chat(entries);
  const between = entries.slice(OPEN_AT_EACH_END, -OPEN_AT_EACH_END);
  return [
    chat(entries.slice(0, OPEN_AT_EACH_END)),
    disclosure("The messages in between", chat(between)),
    chat(entries.slice(-OPEN_AT_EACH_END)),
  ];
}

/** What the assistant does between two messages of others makes one entry. */
function stepEntries(step: Step, said: string | undefined, quote: Quote): ChatEntry[] {
  const messages = chatOf([step], said);
  // The passages and the reasoning are known for the step, and not for a message of it.
  const replyAt = messages.findLastIndex(({ role }) => role !== "assistant") + 1;
  const entries: ChatEntry[] = [];
  for (const { at, item: message, gap } of ends(messages)) {
    const { role } = message;
    const body = [
      gap,
      at === replyAt && preludeOf(step, quote),
      messageBody(message, quote),
      at === messages.length - 1 && step.toolCalls?.length === 0 && remark("No tool was called."),
    ];
    const last = entries.at(-1);
    if (role === "assistant" && last?.role === role) last.body = [last.body, body];
    else entries.push({ role, speaker: SPEAKERS[role], body });
  }
  return entries;
}

function messageBody({ role, content, toolCalls = [] }: ChatMessage, quote: Quote): Content {
  if (role === "system") return foldedLine("Prompt", lineOf(content), quote(content));
  return [
    (content !== "" || toolCalls.length === 0) && quote(content),
    ends(toolCalls).map(({ item, gap }) => [gap, callPart(item, quote)]),
  ];
}

function preludeOf({ context, reasoning }: Step, quote: Quote): Content {
  return [
    context && contextPart(context, quote),
    reasoning && foldedLine("Reasoning", lineOf(reasoning), quote(reasoning)),
  ];
}

function contextPart(passages: readonly string[], quote: Quote): Content {
  const [first] = passages;
  if (first === undefined) return foldedLine("Context", "Nothing was retrieved.");
  const items = ends(passages).map(({ at, item, gap }) => [at + 1, [gap, quote(item)]] as const);
  const line = `${plural(passages.length, "passage")}: ${lineOf(first)}`;
  return foldedLine("Context", line, numbered(items));
}

function callPart(call: ToolCall, quote: Quote): Content {
  const { arguments: given, result, malformed } = call;
  const label = malformed ? "Malformed tool call" : "Tool call";
  const whole = describeCall(call);
  const reply = typeof result === "string" ? result : JSON.stringify(result);
  const line = html`<code>${lineOf(whole)}</code>${reply !== undefined && html` → <code class="muted">${lineOf(reply)}</code>`}`;
  const fits = whole.length + (reply?.length ?? 0) <= LONGEST_LINE;
  if (fits) return foldedLine(label, line);
  const parts = facts([
    ["Arguments", given !== null && quote(given)],
    ["Result", result !== undefined && quote(result)],
  ]);
  return foldedLine(label, line, parts);
}

/** The items to show, each with its place. The first after those left out has a `gap` that says so. */
export function ends<Item>(items: readonly Item[]): { at: number; item: Item; gap: Content }[] {
  const [half, left] = [MOST_LISTED / 2, Math.max(0, items.length - MOST_LISTED)];
  const gap = left > 0 && remark(`${formatCount(left)} more are left out here; see trials.jsonl.`);
  return items.toSpliced(half, left).map((item, place) => ({
    at: place < half ? place : place + left,
    item,
    gap: place === half && gap,
  }));
}

export function remark(text: string): Content {
  return html`<p class="muted">${text}</p>`;
}

function lineOf(text: string): string {
  return excerpt(text.slice(0, 2 * LONGEST_LINE), LONGEST_LINE);
}
