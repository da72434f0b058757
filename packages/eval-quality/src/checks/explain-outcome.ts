import type { LeafCheck } from "@plumbline/contracts";
import { truncate } from "@plumbline/display";
import { explainCutOff } from "../cut-off.js";
import type { Explanation, Scope, Source } from "./evidence.js";
import { pathOf } from "./name-operand.js";
import { quote, safeText } from "./quote.js";

type Stated = { op: LeafCheck["op"]; code: number; wanted: boolean };

/** Python ends a trace with its error, while Node goes on with frames and its own version. */
const NAMES_ERROR = /^(?!at ).*(?:error|exception)\b[^:]{0,200}:/i;

/** How a short form's call went, in the words of its author. `undefined` for any other check. */
export function explainOutcome(
  check: LeafCheck,
  wanted: boolean,
  source: Source,
  scope: Scope,
): Explanation | undefined {
  const { channel, tokens, observation } = source;
  const { output, responseBody } = observation;
  if (output === undefined) return undefined;
  if (channel === "finish")
    return explainCutOff({ ...observation, output: safeText(output, scope) });
  // A function has no exit code. Its `stderr` starts with why it gave no answer.
  if (
    channel === "stderr" &&
    observation.exitCode === null &&
    observation.stderr?.kind === "text"
  ) {
    const [problem = ""] = safeText(observation.stderr.value, scope).split(/\n +at /);
    return { expected: "an answer from the function", actual: `none: ${truncate(problem)}` };
  }
  if (channel === "response-body" && check.op === "has-type") {
    return {
      expected: `an answer at ${pathOf(tokens)}`,
      actual: `a response without one: ${quote(responseBody ?? "", scope)}`,
    };
  }
  const [, other] = check.operands;
  if (!other || !("literal" in other) || typeof other.literal !== "number") return undefined;
  const outcome = explainStated({ op: check.op, code: other.literal, wanted }, source);
  return outcome && { ...outcome, actual: outcome.actual + complaintOf(source, scope) };
}

function explainStated(stated: Stated, { channel, observation }: Source): Explanation | undefined {
  if (channel === "exit-code") return explainCode("exit code", stated, observation.exitCode);
  if (channel !== "response-status") return undefined;
  const { op, code, wanted } = stated;
  const status = observation.responseStatus;
  if (op === "equality" && (status === 0 || status === 1)) {
    return { expected: toolOutcome(status === 0), actual: toolOutcome(status === 1) };
  }
  const asksForSuccess = wanted && op !== "equality" && code === (op === "less-than" ? 300 : 199);
  if (!asksForSuccess) return explainCode("status", stated, status);
  return { expected: "a 2xx status", actual: `an error: the service answered ${status}` };
}

function explainCode(
  noun: string,
  { op, code, wanted }: Stated,
  actual?: number | null,
): Explanation | undefined {
  if (op !== "equality" || typeof actual !== "number") return undefined;
  return {
    expected: wanted ? `${noun} ${code}` : `any ${noun} but ${code}`,
    actual: `${noun} ${actual}`,
  };
}

/** An MCP call has the status 1 for a tool error, and otherwise 0. */
function toolOutcome(isError: boolean): string {
  return isError ? "a tool error" : "no tool error";
}

/** An exit code or a status tells little without what the target said about it. */
function complaintOf({ observation: { output = "", stderr } }: Source, scope: Scope): string {
  const logged = stderr?.kind === "text" ? safeText(stderr.value, scope).trim() : "";
  const lines = logged.split("\n").map((line) => line.trim());
  const said =
    lines.findLast((line) => NAMES_ERROR.test(line)) ?? (lines.at(-1) || safeText(output, scope));
  return said && ` (${truncate(said)})`;
}
