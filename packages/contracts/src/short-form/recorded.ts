import { columnKey } from "@plumbline/io";
import { type Columns, columnOf, isBlank } from "../columns/template.js";
import { dataOf, structureIn, typedValue, type Value } from "../columns/value.js";
import {
  DetailError,
  type Details,
  lastMessageIn,
  readDetail,
  stopReasonsAround,
  withCallsOfChat,
} from "../details/index.js";
import {
  type CannedAnswer,
  type ChatMessage,
  DETAILS,
  type Detail,
  type Json,
  lastAnswerIn,
} from "../model/index.js";
import { finishOf } from "../traces/conventions/content.js";
import type { RecordedEnding } from "../traces/trace-case.js";
import type { Entry } from "./entry.js";

/** What a row says of the call beside its answer, and why any of that cannot be read. */
export type Recording = { details: Details; faults: [Detail, string][]; ending: RecordedEnding };

type Row = { row: Entry; names: string[]; columns: Columns; recording?: Recording };

const NO_ANSWER = "The chat does not end with an answer.";
const BLANK_ANSWER =
  "The output's cell is blank, which is also how a table writes a missing value.";
export const FINISH_COLUMNS: string[] = ["finish", "finishreason", "stopreason"];
const DETAIL_OF_KEY = new Map(DETAILS.map((detail) => [columnKey(detail), detail]));

/**
 * Reads a recorded case's details, and takes what it lacks from its chat. A trace comes with its
 * `ending`, and takes nothing from its chat, which holds earlier turns too.
 */
export function withRecording<Case extends Row>(
  caseRow: Case,
  { ending, outputPath = [] }: { ending?: RecordedEnding; outputPath?: string[] },
): Case {
  const { details, faults } = readDetails(caseRow.columns);
  const chat = ending ? undefined : details.messages;
  const stated = ending ?? { finish: cutOffIn(caseRow.columns, outputPath, chat) };
  const recording: Recording = { details, faults, ending: { ...stated, whyNoOutput: undefined } };
  let derived: Case = { ...caseRow, recording };
  if ((chat || ending?.whyNoOutput) && isLeftOut(derived.columns.get("output"))) {
    derived = withColumn(derived, "output", (chat && lastAnswerIn(chat)) ?? "");
    recording.ending = { ...stated, ...(chat && endOfChat(chat)) };
  }
  if (!chat) return derived;
  const input = isLeftOut(derived.columns.get("input")) ? inputIn(chat) : undefined;
  if (input !== undefined) derived = withColumn(derived, "input", input);
  if (holdsLastTurn(chat, derived.columns) && !faults.some(([one]) => one === "toolCalls"))
    attempt("toolCalls", faults, () => Object.assign(details, withCallsOfChat(details)));
  return derived;
}

/**
 * What a row says that the target answered. `read` is what its expectations look at. Any other
 * detail that cannot be read may be a note under the same name, and is left out. An answer that
 * was not captured fails if there is a `useOfOutput`. So does a blank cell, which would pass all that forbids.
 */
export function recordedAnswer(
  { row, columns, recording }: Row,
  read: ReadonlySet<Detail>,
  useOfOutput?: "checks" | "forbids",
): CannedAnswer {
  const { details = {}, faults = [], ending = {} } = recording ?? {};
  const needsChat =
    isLeftOut(columns.get("output")) || (read.has("toolCalls") && !details.toolCalls);
  for (const [detail, message] of faults) {
    if (read.has(detail) || (detail === "messages" && needsChat)) row.report(message, "column");
  }
  const mayBeMissing = useOfOutput === "forbids" && isLeftOut(columns.get("output"));
  const { finish, whyNoOutput = mayBeMissing ? BLANK_ANSWER : undefined } = ending;
  const failure = ending.failure ?? (useOfOutput && whyNoOutput);
  return {
    output: columnOf(columns, "output").text.trim(),
    ...details,
    ...(failure !== undefined && { stderr: { kind: "text", value: failure } }),
    ...(finish && { finish }),
  };
}

/** Whether a column is part of the recorded answer. A run keeps that in its transcript, not its case. */
export function isRecordedColumn({ recording }: Row, name: string): boolean {
  const key = columnKey(name);
  const detail = DETAIL_OF_KEY.get(key);
  if (recording === undefined) return false;
  return key === "output" || (detail !== undefined && recording.details[detail] !== undefined);
}

export function namesDetail(column: string): boolean {
  return DETAIL_OF_KEY.has(columnKey(column));
}

function withColumn<Case extends Row>(caseRow: Case, name: string, json: Json): Case {
  const { names, columns } = caseRow;
  return {
    ...caseRow,
    names: names.some((one) => columnKey(one) === name) ? names : [...names, name],
    columns: new Map(columns).set(name, typedValue(json)),
  };
}

function readDetails(columns: Columns): Pick<Recording, "details" | "faults"> {
  const details: Details = {};
  const faults: Recording["faults"] = [];
  for (const [key, detail] of DETAIL_OF_KEY) {
    const cell = columns.get(key);
    if (cell === undefined || isUnknown(cell)) continue;
    attempt(detail, faults, () => {
      const known = readDetail(detail, dataOf(cell));
      if (known !== undefined) Object.assign(details, { [detail]: known });
    });
  }
  return { details, faults };
}

function attempt(detail: Detail, faults: Recording["faults"], read: () => void): void {
  try {
    read();
  } catch (error) {
    if (!(error instanceof DetailError)) throw error;
    faults.push([detail, error.message]);
  }
}

/** A blank cell is never an empty list, which would pass every `not`. */
function isUnknown({ json, untyped }: Value): boolean {
  return typeof json === "string" && (isBlank(json) || (untyped && json === "null"));
}

/** JSON can say that a text is empty. A CSV cell cannot. */
function isLeftOut(cell: Value | undefined): boolean {
  return cell === undefined || (cell.untyped && isBlank(cell.text));
}

/** `length`, where a column, the chat's last message or the reply around the answer says so. */
function cutOffIn(
  columns: Columns,
  [column = "", ...rest]: string[],
  chat: ChatMessage[] | undefined,
): "length" | undefined {
  const dataIn = (key: string): Json | undefined => {
    const cell = columns.get(key);
    return cell && (structureIn(cell) ?? cell).json;
  };
  const reasons = [
    ...FINISH_COLUMNS.flatMap((key) => columns.get(key)?.text ?? []),
    ...(chat ? stopReasonsAround(lastMessageIn(dataIn("messages"))) : []),
    ...(rest.length > 0 ? stopReasonsAround(dataIn(columnKey(column)), rest) : []),
  ];
  return reasons.length > 0 && finishOf(reasons) === "length" ? "length" : undefined;
}

/** A chat that ends on a tool call shows its calls, and no answer. */
function endOfChat(chat: ChatMessage[]): RecordedEnding {
  if (lastAnswerIn(chat) === undefined) return { failure: NO_ANSWER };
  const { content, toolCalls } = chat.at(-1) ?? {};
  return toolCalls && content === "" ? { whyNoOutput: NO_ANSWER } : {};
}

/** The user's one message, or the chat up to the last of several. */
function inputIn(messages: ChatMessage[]): Json | undefined {
  const asked = messages.filter(({ role }) => role === "user");
  const last = asked.at(-1);
  if (!last || asked.length === 1) return last?.content;
  return messages.slice(0, messages.lastIndexOf(last) + 1) as Json;
}

/** A chat may be only the history that the target was sent, which lacks the calls that it then made. */
function holdsLastTurn(messages: ChatMessage[], columns: Columns): boolean {
  const answer = lastAnswerIn(messages);
  if (answer === undefined) return false;
  if (answer.trim() === columnOf(columns, "output").text.trim()) return true;
  // A request for the next step ends with a tool's result.
  if (messages.at(-1)?.toolCalls?.some(({ result }) => result !== undefined)) return false;
  const { json: input } = columnOf(columns, "input");
  const asked = messages.findLast(({ role }) => role === "user")?.content;
  return typeof input !== "string" || asked === undefined || asked.includes(input.trim());
}
