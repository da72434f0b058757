import { requestedWaitMs } from "@plumbline/io";
import { type AgentResult, JudgeFatalError } from "@plumbline/judge-client";
import { TargetError } from "../errors.js";

/** How the runner's message begins when the agent's service is at fault. */
const OPENINGS = {
  busy: "the agent's service is busy",
  "bad-key": "the agent is not logged in",
  "no-credit": "the agent's account is out of credit or quota",
} as const;
const FATAL = ["bad-key", "no-credit"] as const;
const BUSY = ["rate-limited", "overloaded"];

/** With pauses that double, these outlast a limit by the minute. */
const ATTEMPTS = 10;
const LONGEST_WAIT_MS = 60_000;

/** For the runner: why the agent failed. */
export function describeFailure(result: Exclude<AgentResult, { status: "replied" }>): string {
  const outage = outageOf(result);
  return outage ? `${OPENINGS[outage]}: ${result.reason}` : result.reason;
}

function outageOf(result: AgentResult): keyof typeof OPENINGS | undefined {
  if (result.status !== "failed") return undefined;
  const { verdict } = result;
  if (verdict.type === "fatal") return FATAL.find((kind) => kind === verdict.kind);
  return verdict.type === "retry" && BUSY.includes(verdict.cause) ? "busy" : undefined;
}

/**
 * For the run that started the runner. A busy service has the case tried again from its start,
 * since the agent may have changed the workspace. A lost login or an empty account stops the run.
 */
export function rejectIfOutage(stderr: string): void {
  const message = /^tea-skill-runner: (.+)/m.exec(stderr)?.[1] ?? "";
  for (const kind of FATAL) {
    if (message.startsWith(OPENINGS[kind])) throw new JudgeFatalError(kind, message);
  }
  if (!message.startsWith(OPENINGS.busy)) return;
  const waitMs = requestedWaitMs({ status: 429, headers: {}, message });
  const afterMs = waitMs && Math.min(waitMs, LONGEST_WAIT_MS);
  throw new TargetError(message, { attempts: ATTEMPTS, afterMs });
}
