import {
  answerData,
  DetailError,
  type Details,
  type Evaluation,
  type ExactJson,
  exactAt,
  faithfulJson,
  isCallsLeftOut,
  lastAnswerIn,
  lastMessageIn,
  parseExact,
  pointerTokens,
  readDetail,
  stringifyExact,
  textOfBlocks,
  toJson,
} from "@plumbline/contracts";
import { withoutReasoning } from "@plumbline/io";
import { NO_RETRY, TargetError } from "../errors.js";
import { textAt } from "./json-text.js";
import type { Reply } from "./reply.js";
import { cutOffBy, endingIn } from "./stream/ending.js";

const READABLE = ["toolCalls", "context", "messages", "usage"] as const;

/**
 * Takes the answer, the tool calls and the rest from where `target.read` says that they are. What
 * is not there stays unknown. What is there and cannot be read throws a `TargetError`.
 */
export function readReply(reply: Reply, { read, targets }: Evaluation): Reply {
  if (read === undefined) return reply;
  const hasOwnAnswer = targets.some((one) => one.kind === "api" && one.answerPointer !== undefined);
  const document = documentOf(reply);
  const at = (pointer: string | undefined): ExactJson | undefined => valueIn(document, pointer);
  try {
    const details = detailsIn(document, read);
    const [whole, chat] = [document, at(read.messages)].map((part) => part && toJson(part));
    const cause = cutOffBy([whole, lastMessageIn(chat)], pointerTokens(read.output ?? ""));
    if (read.output === undefined && (hasOwnAnswer || read.messages === undefined))
      return { ...reply, ...details, ...endingIn(cause, () => reply.output) };
    const output =
      read.output === undefined
        ? lastAnswerIn(details.messages ?? [])
        : textOf(at(read.output), read.output, reply);
    // An error has no answer, and is better read whole.
    const lacksAnswer = output === undefined && !isError(reply);
    return {
      ...reply,
      ...details,
      ...endingIn(cause, () => output),
      ...(output !== undefined && { output, structuredOutput: undefined }),
      ...(lacksAnswer && { lacksAnswer }),
    };
  } catch (error) {
    if (!(error instanceof DetailError)) throw error;
    if (isError(reply)) return reply;
    throw new TargetError(`the target's answer cannot be read: ${error.message}`, NO_RETRY);
  }
}

function valueIn(document: ExactJson | undefined, pointer?: string): ExactJson | undefined {
  return pointer === undefined
    ? undefined
    : (exactAt(document, pointerTokens(pointer)) ?? undefined);
}

function detailsIn(document: ExactJson | undefined, read: Evaluation["read"] = {}): Details {
  const found = READABLE.flatMap((name) => {
    const [value, place] = [valueIn(document, read[name]), `read.${name}`];
    return value === undefined
      ? []
      : [[name, readDetail(name, faithfulJson(value, [place]), place)]];
  });
  const at = (tokens: string[]): unknown => exactAt(document, tokens);
  const madeNoCall = isCallsLeftOut(pointerTokens(read.toolCalls ?? ""), at);
  return { ...(madeNoCall && { toolCalls: [] }), ...Object.fromEntries(found) };
}

function documentOf({
  responseBody,
  exactResponseBody = "",
  output = "",
}: Reply): ExactJson | undefined {
  if (typeof responseBody === "object" && responseBody !== null)
    return parseExact(exactResponseBody) ?? responseBody;
  return parseExact(output) ?? answerData(withoutReasoning(output)).value;
}

function textOf(value: ExactJson | undefined, pointer: string, reply: Reply): string | undefined {
  if (value === undefined || typeof value === "string") return value;
  const ofBlocks = textOfBlocks(faithfulJson(value, ["read.output"]), pointerTokens(pointer));
  if (ofBlocks !== undefined) return ofBlocks;
  const written = reply.structuredOutput ?? reply.output ?? "";
  return textAt(written, pointerTokens(pointer)) ?? stringifyExact(value);
}

/** An MCP tool's error has the status 1. */
function isError({ exitCode, responseStatus }: Reply): boolean {
  return Boolean(exitCode) || responseStatus === 1 || (responseStatus ?? 0) >= 300;
}
