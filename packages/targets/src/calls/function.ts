import { inspect } from "node:util";
import {
  type FunctionTarget,
  type JsonObject,
  Step,
  type TargetArgument,
  type TargetCall,
  type TargetFunction,
} from "@plumbline/contracts";
import { guardArgument } from "@plumbline/helpers";
import { columnKey, formatPlace, requestedWaitMs } from "@plumbline/io";
import { endingOf } from "@plumbline/judge-client";
import * as z from "zod";
import { NO_RETRY, TargetError } from "../errors.js";
import { UsageReport } from "../usage.js";
import { retryWhenBusy } from "./busy.js";
import { filteredEnding, type Reply } from "./reply.js";

const LOST_CONNECTION_CODE =
  /^(?:ECONN(?:REFUSED|RESET|ABORTED)|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)(?:UNREACH|DOWN)|UND_ERR_(?:SOCKET|\w+_TIMEOUT))$/;
const MOST_CAUSES = 20;
/** The SDKs' names for these. Passed over, they would hide a call to a tool or a cut-off answer. */
const OTHER_NAMES: Record<string, string[]> = {
  toolCalls: ["tool_calls"],
  finish: ["finishReason", "finish_reason", "stopReason", "stop_reason"],
};

/** As JSON holds it, so that the function cannot change it later. */
const Data = z.unknown().transform((value, context) => {
  try {
    return value === undefined ? undefined : JSON.parse(JSON.stringify(value));
  } catch {
    context.addIssue("must be JSON");
  }
});

/** What a function may tell beside its output. Frameworks call a tool's arguments `input` or `args`. */
const Details = z.object({
  toolCalls: z
    .object({ name: z.string(), arguments: Data, input: Data, args: Data, result: Data })
    .partial({ arguments: true, input: true, args: true, result: true })
    .transform(({ name, input, args, result, ...call }) => ({
      name,
      arguments: call.arguments ?? input ?? args ?? {},
      ...(result !== undefined && { result }),
    }))
    .array()
    .optional(),
  // An SDK leaves the counts undefined where its provider gives none.
  usage: z.preprocess(
    (usage) => (hasNoCounts(Object(usage)) ? undefined : usage),
    UsageReport.optional(),
  ),
  finish: z.preprocess(
    finishOf,
    z.enum([...Step.shape.finish.unwrap().options, "filter"]).optional(),
  ),
  ...Step.pick({ context: true, reasoning: true }).shape,
});

/**
 * Calls the user's function on one case. What it throws or wrongly returns is its behaviour, and
 * goes to `stderr`. An outage or a timeout rejects with a `TargetError`.
 */
export async function callFunction(
  call: TargetFunction,
  { timeoutMs, maxOutputBytes }: FunctionTarget,
  { inputs }: TargetCall,
  context: { trial?: number; signal: AbortSignal },
): Promise<Reply> {
  const stop = new AbortController();
  const { signal } = stop;
  const onAbort = (): void => stop.abort(context.signal.reason);
  context.signal.addEventListener("abort", onAbort);
  const timer = setTimeout(() => stop.abort(timedOut(timeoutMs)), timeoutMs);
  try {
    context.signal.throwIfAborted();
    // A function need not heed its signal, so the run does not wait for it to.
    const returned = await new Promise((resolve, reject) => {
      signal.addEventListener("abort", reject);
      Promise.resolve(call(argumentOf(inputs.arguments ?? {}, context.trial ?? 1, signal))).then(
        resolve,
        reject,
      );
    });
    // A getter of the result may throw too.
    return replyTo(returned, maxOutputBytes);
  } catch (error) {
    context.signal.throwIfAborted();
    signal.throwIfAborted();
    return replyToError(error);
  } finally {
    clearTimeout(timer);
    context.signal.removeEventListener("abort", onAbort);
  }
}

function timedOut(timeoutMs: number): TargetError {
  return new TargetError(
    `the target did not return within ${timeoutMs / 1000} s; allow more with target: { function, timeout }`,
  );
}

function argumentOf(original: JsonObject, trial: number, signal: AbortSignal): TargetArgument {
  const columns = structuredClone(original);
  const name = Object.keys(columns).find((key) => columnKey(key) === "input");
  const errorOf = (advice: string): Error => new TargetError(advice, NO_RETRY);
  // Asked "undefined", a target would lack every forbidden word.
  const get = (): never => {
    throw errorOf("the target reads input, and this case has none; add one, or read columns");
  };
  const argument = Object.defineProperty(
    { columns, trial, signal } as TargetArgument,
    "input",
    name === undefined
      ? { get }
      : { value: columns[name] ?? null, enumerable: true, writable: true },
  );
  return guardArgument(argument, "input", errorOf);
}

function replyTo(returned: unknown, maxOutputBytes: number): Reply {
  const answer = typeof returned === "string" ? { output: returned } : Object(returned);
  const { output } = answer;
  if (typeof output !== "string") {
    const what = "output" in answer ? `{ output: ${kindOf(output)} }` : kindOf(returned);
    return failed(`it returned ${what}, where text or { output: text } is needed`);
  }
  if (Buffer.byteLength(output) > maxOutputBytes)
    throw new TargetError(`the target's output is over ${maxOutputBytes} bytes`, NO_RETRY);
  const { data, error } = Details.safeParse(detailsIn(answer));
  if (data) {
    const { finish, ...details } = data;
    // As `finish` the word is ours. Under a provider's key it means that a filter stopped the model.
    const filtered = answer.finish === "refusal" ? "" : output;
    const ending = finish === "filter" ? filteredEnding(filtered) : { finish };
    return { output, stdout: { kind: "text", value: output }, ...details, ...ending };
  }
  const faults = error.issues.map(({ path, message }) => `${formatPlace(path)}: ${message}`);
  throw new TargetError(`the target's result cannot be read: ${faults[0]}`, NO_RETRY);
}

/** An SDK writes `null` for what it has none of. */
function detailsIn(answer: Record<string, unknown>): object {
  const read = (key: string): unknown =>
    [key, ...(OTHER_NAMES[key] ?? [])].map((name) => answer[name]).find((one) => one != null);
  return Object.fromEntries(Object.keys(Details.shape).map((key) => [key, read(key)]));
}

/** A provider's word in ours. One that is not known may mean a cut, so it is left to be refused. */
function finishOf(word: unknown): unknown {
  if (typeof word !== "string") return word;
  const ending = endingOf(word);
  if (ending === "context-full") return "length";
  return ending !== "stop" || /^(?:stop|end_turn|stop_sequence)$/i.test(word) ? ending : word;
}

function hasNoCounts(usage: object): boolean {
  return "inputTokens" in usage && usage.inputTokens === undefined;
}

/** Names no content, which may be long or secret. */
function kindOf(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (typeof value !== "object") return `a ${typeof value}`;
  if (Symbol.asyncIterator in value) return "a stream";
  const keys = Object.keys(value).slice(0, 5).join(", ");
  const type = value.constructor?.name ?? "Object";
  return type === "Object" ? `{ ${keys} }` : `an instance of ${type}`;
}

function failed(problem: string): Reply {
  return { stderr: { kind: "text", value: problem } };
}

function replyToError(error: unknown): Reply {
  const causes = causesOf(error);
  const messages = causes.map((one) => (isError(one) ? one.message : inspect(one, { depth: 0 })));
  const message = [...new Set(messages.filter(Boolean))].join(": ");
  for (const cause of causes.map(Object)) {
    // By name, since it may come from another copy of this package.
    if (cause.name === "TargetError") throw new TargetError(message, cause.retry);
    const status = Number(cause.status ?? cause.statusCode ?? cause.response?.status);
    if (status === 429 || (status >= 500 && status < 600)) {
      const sent = cause.headers ?? cause.responseHeaders ?? cause.response?.headers ?? {};
      const headers = Symbol.iterator in Object(sent) ? Object.fromEntries(sent) : sent;
      const retry = retryWhenBusy(requestedWaitMs({ status, headers, message }));
      throw new TargetError(`the target met the status ${status} (${message})`, retry);
    }
    if (isLostConnection(cause)) throw new TargetError(`the target lost a connection (${message})`);
  }
  // An error's other properties may hold a whole request, with its key.
  const traces = causes.map((one) => (isError(one) ? traceOf(one) : inspect(one, { depth: 0 })));
  return failed(`it threw ${traces.join("\nCaused by ")}`);
}

/** SDKs wrap the error that tells what happened. */
function causesOf(error: unknown): unknown[] {
  const found = new Set([error]);
  for (const one of found) {
    const { cause, lastError, errors } = Object(one);
    const inner = [cause, lastError, ...(one instanceof AggregateError ? errors : [])];
    for (const next of inner) if (next !== undefined && found.size < MOST_CAUSES) found.add(next);
  }
  return [...found];
}

function isLostConnection(error: Partial<NodeJS.ErrnoException>): boolean {
  return (
    LOST_CONNECTION_CODE.test(String(error.code)) ||
    /^APIConnection\w*Error$/.test(error.constructor?.name) ||
    (error.name === "TypeError" && error.message === "fetch failed")
  );
}

function isError(value: unknown): value is Error {
  return typeof Object(value).message === "string";
}

function traceOf({ name = "Error", message, stack = "" }: Error): string {
  return [`${name}: ${message}`, ...(stack.match(/^ +at .+/gm) ?? [])].join("\n");
}
