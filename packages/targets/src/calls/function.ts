import { randomUUID } from "node:crypto";
import { inspect } from "node:util";
import {
  type Evaluation,
  type FunctionTarget,
  isChat,
  type Json,
  type TargetArgument,
  type TargetCall,
  type TargetFunction,
} from "@plumbline/contracts";
import { guardArgument } from "@plumbline/helpers";
import { columnKey, requestedWaitMs } from "@plumbline/io";
import { NO_RETRY, TargetError } from "../errors.js";
import { textOf } from "../plan/text.js";
import { afterStream } from "./ai-sdk.js";
import { retryWhenBusy } from "./busy.js";
import { failed, replyToResult } from "./function-result.js";
import type { Reply } from "./reply.js";

const LOST_CONNECTION_CODE =
  /^(?:ECONN(?:REFUSED|RESET|ABORTED)|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)(?:UNREACH|DOWN)|UND_ERR_(?:SOCKET|\w+_TIMEOUT))$/;
const MOST_CAUSES = 20;

/**
 * Calls the user's function on one case. What it throws or wrongly returns is its behaviour, and
 * goes to `stderr`. An outage or a timeout rejects with a `TargetError`.
 */
export async function callFunction(
  call: TargetFunction,
  { timeoutMs, maxOutputBytes }: FunctionTarget,
  given: TargetCall,
  context: { evaluation: Pick<Evaluation, "read">; trial?: number; signal: AbortSignal },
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
      Promise.resolve(call(argumentOf(given, context.trial ?? 1, signal)))
        .then(afterStream)
        .then(resolve, reject);
    });
    // A getter of the result may throw too.
    const reply = replyToResult(returned, context.evaluation.read);
    if (Buffer.byteLength(reply.output ?? "") <= maxOutputBytes) return reply;
    throw new TargetError(`the target's output is over ${maxOutputBytes} bytes`, NO_RETRY);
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

function argumentOf(
  { inputs, turn }: TargetCall,
  trial: number,
  signal: AbortSignal,
): TargetArgument {
  const columns = structuredClone(inputs.arguments ?? {});
  const column = (key: string): Json | undefined =>
    Object.entries(columns).find(([name]) => columnKey(name) === key)?.[1];
  const errorOf = (advice: string): Error => new TargetError(advice, NO_RETRY);
  // Asked "undefined", a target would lack every forbidden word.
  const get = (): never => {
    throw errorOf("the target reads input, and this case has none; add one, or read columns");
  };
  const input = turn?.input ?? column("input");
  const known = (value: unknown): PropertyDescriptor =>
    value === undefined ? { get } : { value, enumerable: true, writable: true };
  const messages =
    turn?.messages ??
    structuredClone([column("messages"), input].find(isChat)) ??
    (input === undefined ? undefined : [{ role: "user", content: textOf(input ?? "") }]);
  const session = turn?.session ?? randomUUID();
  const argument = Object.defineProperties({ columns, session, trial, signal } as TargetArgument, {
    input: known(input),
    messages: known(messages),
  });
  return guardArgument(argument, "input", errorOf);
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
