import { type Ending, pointerTokens, valueAt } from "@plumbline/contracts";
import { truncate } from "@plumbline/display";
import type { Evidence, PartialObservation } from "./evidence.js";
import { pathOf } from "./name-operand.js";
import { quote, safeText } from "./quote.js";

/** Python ends a trace with its error, while Node goes on with frames and its own version. */
const NAMES_ERROR = /^(?!at ).*(?:error|exception)\b[^:]{0,200}:/i;
const LAST_CHARS = 80;

const STATUS_NAMES: Record<number, string> = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  409: "Conflict",
  413: "Content Too Large",
  415: "Unsupported Media Type",
  422: "Unprocessable Content",
  429: "Too Many Requests",
  500: "Internal Server Error",
};

export function hasEnding(ending: Ending, seen: PartialObservation = {}): boolean {
  const status = seen.responseStatus ?? Number.NaN;
  switch (ending.kind) {
    case "exit":
      return seen.exitCode === ending.code;
    case "status":
      return ending.code === undefined ? status >= 200 && status < 300 : status === ending.code;
    case "tool":
      // An MCP call has the status 1 for a tool error, and otherwise 0.
      return status === Number(ending.isError);
    case "return":
      // A function's `stderr` holds why it gave no answer.
      return (seen.stderr?.kind ?? "absent") === "absent";
    case "complete":
      return seen.finish !== "length";
    case "read":
      return !seen.lacksAnswer;
    case "answer": {
      const answer = valueAt(seen.responseBody, pointerTokens(ending.pointer)) ?? null;
      return answer !== null || (ending.mayBeError && status >= 300);
    }
  }
}

/** Says in a sentence how a call ended, where it was `wanted` to have this ending, or any other. */
export function explainEnding(
  ending: Ending,
  wanted: boolean,
  seen: PartialObservation,
  evidence: Evidence,
): string {
  if (ending.kind === "complete") return explainCutOff(seen, evidence);
  if (ending.kind === "return") {
    const trace = seen.stderr?.kind === "text" ? safeText(seen.stderr.value, evidence) : "";
    return `The ${seen.stdout?.kind === "text" ? "target" : "function"} gave no answer: ${truncate(trace.replace(/\n +at .*/s, ""))}`;
  }
  if (ending.kind === "read") {
    const path = pathOf(pointerTokens(ending.pointer)) || "$";
    return `The reply has no answer at ${path}: ${truncate(safeText(seen.output ?? "", evidence))}`;
  }
  if (ending.kind === "answer") {
    const path = pathOf(pointerTokens(ending.pointer));
    return `The response has no answer at ${path}: ${quote(seen.responseBody ?? "", evidence)}`;
  }
  const said = lastWords(seen, evidence);
  const what = describeEnding(ending, seen) + contrast(ending, wanted);
  return said ? `${what}: ${truncate(said)}` : `${what}.`;
}

function describeEnding(
  { kind }: Ending,
  { exitCode, responseStatus }: PartialObservation,
): string {
  if (typeof exitCode === "number" && kind !== "status") {
    const how = exitCode < 0 ? `crashed with signal ${-exitCode}` : `exited with ${exitCode}`;
    return `The ${kind === "tool" ? "MCP server" : "command"} ${how}`;
  }
  if (kind === "exit") return "No exit code was recorded";
  if (typeof responseStatus !== "number") return "No status was recorded";
  if (kind === "tool") return `The tool reported ${responseStatus === 0 ? "no" : "an"} error`;
  const name = STATUS_NAMES[responseStatus];
  return `The service answered ${responseStatus}${name ? ` (${name})` : ""}`;
}

/** What was expected, unless it is plain success, which goes without saying. */
function contrast(ending: Ending, wanted: boolean): string {
  if (ending.kind === "tool") return ending.isError === wanted ? ", though one was expected" : "";
  if (!wanted) return ", which it must not";
  return "code" in ending && ending.code ? `, not ${ending.code}` : "";
}

/** An exit code or a status tells little without what the target said about it. */
function lastWords({ output = "", stderr }: PartialObservation, evidence: Evidence): string {
  if (stderr?.kind === "json") return quote(stderr.value, evidence);
  const logged = stderr?.kind === "text" ? stderr.value : "";
  const lines = safeText(logged, evidence)
    .trim()
    .split("\n")
    .map((line) => line.trim());
  return (
    lines.findLast((line) => NAMES_ERROR.test(line)) ?? (lines.at(-1) || safeText(output, evidence))
  );
}

/** Quotes the answer's end, and names the limit that cut it off and how to raise it. */
function explainCutOff(seen: PartialObservation, evidence: Evidence): string {
  const output = safeText(seen.output ?? "", evidence);
  const last = output.slice(-LAST_CHARS).replace(/^[\udc00-\udfff]/, "");
  const shown = JSON.stringify(last === output ? output : `…${last}`);
  const place = output === "" ? "before any answer text" : `after ${shown}`;
  return `The answer was cut off ${place}, by ${describeLimit(seen)}.`;
}

function describeLimit({ outputLimit, cutByFilter, roundLimit }: PartialObservation): string {
  if (roundLimit) return `the limit of ${roundLimit} requests, each of which ended in a tool call`;
  if (cutByFilter) return "the service's content filter";
  return outputLimit === undefined
    ? "the service's own output limit or context size; raise that, or ask for more (maxOutputTokens for a prompt, max_tokens in a request)"
    : `the limit of ${outputLimit} tokens; raise maxOutputTokens under target.model`;
}
