import { DEFAULTS } from "./config/settings.js";
import type { ContextWindow } from "./context-window.js";
import { probeTask, type Task } from "./task.js";
import { cutPromptReason } from "./transports/cut-prompt.js";
import type { Attempt, ModelRequest } from "./transports/transport.js";
import type { Answer, Message, Unanswered } from "./types.js";

/** Some services refuse a limit that leaves no room for reasoning. */
const PROBE_LIMITS = [1, DEFAULTS.maxOutputTokens];

export type Prober = {
  window: ContextWindow;
  /** For a repair, the count of the prompt that it continues. */
  earlierCount: number | undefined;
  send(task: Task<unknown>): Promise<Answer<unknown>>;
};

/** Turns a reply down if the server cut its prompt, or may have and would not be probed. */
export async function checkPrompt(
  request: ModelRequest,
  attempt: Attempt,
  { window, earlierCount, send }: Prober,
): Promise<Attempt> {
  const { verdict, report } = attempt;
  if (verdict.type !== "reply" || !report.tokens) return attempt;
  const prompt = { messages: request.messages, count: report.tokens.input, earlierCount };
  if (!window.mayHaveCut(prompt)) return attempt;

  let failure: Unanswered | undefined;
  async function countTokens(messages: readonly Message[]): Promise<number | undefined> {
    for (const limit of PROBE_LIMITS) {
      const answer = await send(probeTask({ ...request, messages }, limit));
      const tokens = answer.receipts.at(-1)?.tokens;
      if (tokens) return tokens.input;
      failure = answer.status === "unanswered" ? answer : undefined;
      if (failure?.kind === "oversized") return Infinity;
    }
    return undefined;
  }

  const wasCut = await window.hasCut(prompt, countTokens);
  if (wasCut === false) return { verdict, report: { ...report, promptChecked: true } };
  if (wasCut) {
    const reason = cutPromptReason(prompt.count);
    return { verdict: { type: "fail", kind: "oversized", reason }, report };
  }
  const kind = failure?.kind === "over-budget" ? failure.kind : "unavailable";
  const cause = failure?.reason ?? "no count of tokens came back";
  const reason = `the server may have cut the prompt, and the check for that failed: ${cause}`;
  return { verdict: { type: "fail", kind, reason }, report };
}
