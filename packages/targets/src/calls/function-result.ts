import {
  DetailError,
  type Details,
  type Evaluation,
  isJsonObject,
  type Json,
  lastAnswerIn,
  lastMessageIn,
  pointerTokens,
  readDetail,
  Step,
} from "@plumbline/contracts";
import { endingOf } from "@plumbline/judge-client";
import { NO_RETRY, TargetError } from "../errors.js";
import { fromAiSdk } from "./ai-sdk.js";
import { filteredEnding, type Reply } from "./reply.js";
import { cutOffBy, endingIn } from "./stream/ending.js";

type Returned = Record<string, unknown>;

/** The SDKs' names for these. Passed over, they would hide a call to a tool or a cut-off answer. */
const NAMES = {
  toolCalls: ["toolCalls", "tool_calls"],
  context: ["context"],
  messages: ["messages"],
  usage: ["totalUsage", "usage"],
  finish: ["finish", "finishReason", "finish_reason", "stopReason", "stop_reason"],
};

/**
 * What a function's result says. One without an answer is its behaviour, and goes to `stderr`.
 * The paths of `read` find the answer in it later.
 */
export function replyToResult(returned: unknown, read: Evaluation["read"]): Reply {
  if (typeof returned === "string") return answering(returned);
  const result: Returned = fromAiSdk(Object(returned)) ?? Object(returned);
  try {
    const details = detailsIn(result, read);
    const responseBody = read && documentOf(returned, read);
    const own = ownOutput(result, read);
    const output = own ?? lastAnswerIn(details.messages ?? []) ?? JSON.stringify(responseBody);
    if (typeof output !== "string") {
      const what = "output" in result ? `{ output: ${kindOf(result.output)} }` : kindOf(returned);
      return failed(`it returned ${what}, where text or { output: text } is needed`);
    }
    const { reasoning = null } = result;
    if (reasoning !== null && typeof reasoning !== "string")
      throw new DetailError(["reasoning"], "must be text");
    return {
      ...answering(output),
      ...details,
      ...endingOfResult(result, output),
      ...(reasoning !== null && { reasoning }),
      ...(responseBody !== undefined && { responseBody }),
    };
  } catch (error) {
    if (!(error instanceof DetailError)) throw error;
    throw new TargetError(`the target's result cannot be read: ${error.message}`, NO_RETRY);
  }
}

export function failed(problem: string): Reply {
  return { stderr: { kind: "text", value: problem } };
}

function answering(output: string): Reply {
  return { output, stdout: { kind: "text", value: output } };
}

/** An SDK writes `null` for what it has none of. */
function partOf(result: Returned, part: keyof typeof NAMES): unknown {
  return NAMES[part].map((name) => result[name]).find((value) => value != null);
}

/** Beside a path to the answer, an `output` that is no text is the SDK's own affair. */
function ownOutput({ output }: Returned, read: Evaluation["read"]): unknown {
  return read?.output !== undefined && typeof output !== "string" ? undefined : output;
}

/** The details that `read` has no path to. */
function detailsIn(result: Returned, read: Evaluation["read"]): Details {
  const own = <Name extends Exclude<keyof typeof NAMES, "finish">>(name: Name): Details[Name] =>
    read?.[name] === undefined ? readDetail(name, asJson(partOf(result, name), name)) : undefined;
  // It says that nothing was retrieved, so the case's own context must not stand in.
  const context = result.context === null ? [] : own("context");
  return { toolCalls: own("toolCalls"), messages: own("messages"), context, usage: own("usage") };
}

/** An SDK's result keeps much in getters, which its JSON lacks. */
function documentOf(returned: unknown, read: NonNullable<Evaluation["read"]>): Json | undefined {
  const whole = asJson(returned, "it");
  if (!isJsonObject(whole)) return whole;
  const keys = Object.values(read).flatMap((pointer) => pointerTokens(pointer).slice(0, 1));
  const named = keys.map((key) => [key, asJson(Object(returned)[key], key) ?? whole[key] ?? null]);
  return { ...whole, ...Object.fromEntries(named) };
}

/** A copy, so that the function cannot change it later. */
function asJson(value: unknown, name: string): Json | undefined {
  const plain = (_: string, part: unknown): unknown => {
    if (part instanceof Error) return part.message;
    // As JSON, one of these would read as if it were empty.
    if (part instanceof Promise) throw new DetailError([name], "holds a promise; await it");
    return part instanceof Set ? [...part] : part;
  };
  try {
    return value === undefined ? undefined : JSON.parse(JSON.stringify(value, plain));
  } catch (error) {
    throw error instanceof DetailError ? error : new DetailError([name], "must be JSON");
  }
}

/** A provider's word in ours. One that is not known may mean a cut, so it is refused. */
function endingOfResult(result: Returned, output: string): Pick<Reply, "finish" | "cutByFilter"> {
  const word = partOf(result, "finish");
  if (word === undefined) {
    const last = lastMessageIn(asJson([result.messages].flat().slice(-1), "messages"));
    return endingIn(cutOffBy([last]), () => output);
  }
  const ending = word === "tool-calls" ? word : endingOf(String(word));
  if (ending === "context-full") return { finish: "length" };
  // As `finish` the word is ours. Under a provider's key it means that a filter stopped the model.
  if (ending === "filter") return filteredEnding(result.finish === "refusal" ? "" : output);
  const Finish = Step.shape.finish.unwrap();
  const { data: finish } = Finish.safeParse(ending);
  const isKnown = finish !== "stop" || /^(?:stop|end_turn|stop_sequence)$/i.test(String(word));
  if (finish && isKnown) return { finish };
  throw new DetailError(["finish"], `must be one of ${Finish.options.join(", ")}`);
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
