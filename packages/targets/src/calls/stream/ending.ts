import {
  isJsonObject,
  type Json,
  STOP_REASONS,
  stopReasonsAround,
  stopReasonsOf,
  valueAt,
} from "@plumbline/contracts";
import { endingOf } from "@plumbline/judge-client";
import { NO_RETRY, TargetError } from "../../errors.js";
import { filteredEnding, type Reply } from "../reply.js";
import type { StreamEvent } from "./events.js";
import { isAside, isEndMark, isNamedEnd, isOfKind } from "./kinds.js";

/** The first events of protocols that have a last one, and those last ones. */
const OPENS = /^(?:message[_-]start|response\.created|start-step|text-start|run_started)$/;
const CLOSES = /^(?:message[_-](?:stop|end)|response\.(?:completed|incomplete)|run_finished)$/;
const ERROR = /^(?:error|abort|response\.failed|(?:run|stream)[_.-]error)$/;
const BUSY = /overloaded|rate.?limit|\b(?:429|50[234]|529)\b/i;

type Cause = "limit" | "filter";

/** What cut off the answer at `tokens`, by the word of its reply or of the events of its stream. */
export function cutOffBy(parts: (Json | undefined)[], tokens: string[] = []): Cause | undefined {
  const reasons = parts.flatMap((part) => stopReasonsAround(part, tokens));
  const endings = reasons.map(endingOf);
  // `limit` is the word of llama.cpp's own API.
  if (reasons.includes("limit") || endings.includes("length") || endings.includes("context-full")) {
    return "limit";
  }
  return endings.includes("filter") && !endings.includes("refusal") ? "filter" : undefined;
}

/** Only the answer's own text shows whether a filter let a part of it through. */
export function endingIn(cause: Cause | undefined, findAnswer: () => Json | undefined): Reply {
  if (cause === "limit") return { finish: "length" };
  const answer = cause && findAnswer();
  if (answer === undefined || answer === null) return {};
  return filteredEnding(typeof answer === "string" ? answer : JSON.stringify(answer));
}

/** Why a stream holds only a part of its answer, if it shows that. A record's `done` is data. */
export function faultOf(events: StreamEvent[], areRecords: boolean): TargetError | undefined {
  const error = events.find(isError);
  if (error) {
    const message = `the service's stream reported an error: ${error.data}`;
    // Asking until the error stays away would hide how often it comes.
    return new TargetError(message, BUSY.test(error.data) ? undefined : NO_RETRY);
  }
  const lacksEnd = !areRecords && events.some(promisesEnd) && !events.some(isEnd);
  const torn = lacksEnd ? events.at(-1) : tornEvent(events);
  return torn && new TargetError(`the service's stream broke off at ${torn.data}`);
}

/** In a stream of plain text, only the last piece cannot be the start of a longer JSON answer. */
function tornEvent(events: StreamEvent[]): StreamEvent | undefined {
  const isJson = events.filter(({ json }) => isJsonObject(json)).length * 2 >= events.length;
  return events
    .slice(isJson ? 0 : -1)
    .find(({ data, json }) => json === undefined && data.startsWith('{"'));
}

function isError(event: StreamEvent): boolean {
  if (isOfKind(event, ERROR) || /^\s*\[ERROR\]/.test(event.data)) return true;
  if (isAside(event)) return false;
  const outcomes = [...stopReasonsOf(event.json), valueAt(event.json, ["status"])];
  // FastAPI writes an error as an object with this one key.
  const isDetail = isJsonObject(event.json) && Object.keys(event.json).join() === "detail";
  return (
    isDetail ||
    Boolean(valueAt(event.json, ["error"])) ||
    outcomes.some((one) => one === "error" || one === "failed")
  );
}

function promisesEnd(event: StreamEvent): boolean {
  const { json } = event;
  if (isJsonObject(json) && (json.done === false || json.stop === false)) return true;
  return isOfKind(event, OPENS) || STOP_REASONS.some((tokens) => valueAt(json, tokens) === null);
}

function isEnd(event: StreamEvent): boolean {
  const { json } = event;
  if (isJsonObject(json) && (json.done === true || json.stop === true)) return true;
  return (
    isEndMark(event.data) ||
    isNamedEnd(event) ||
    isOfKind(event, CLOSES) ||
    stopReasonsOf(json).some(Boolean)
  );
}
