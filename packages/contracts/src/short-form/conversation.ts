import { columnKey, InputError, type Problem } from "@plumbline/io";
import { type Columns, columnOf, findColumn, isBlank, namesColumn } from "../columns/template.js";
import { structureIn, typedValue, type Value } from "../columns/value.js";
import {
  fillText,
  isChat,
  isJsonObject,
  type JsonObject,
  LAST_STEP,
  type PlannedStep,
  placeholdersIn,
  stepOfTurn,
  type Turn,
  type TurnBinder,
} from "../model/index.js";
import type { CaseRow } from "./case-rows.js";
import { Entry } from "./entry.js";
import { SimulatedUserSchema, TurnsSchema } from "./schema.js";
import type { Subject } from "./targets/subject.js";

export const CONVERSATION_KEYS = ["turns", "user"] as const;
/** Beside an input, only a column that holds these is meant as one. */
const SIGNS = { turns: /"user"\s*:/, user: /"goal"\s*:/ };

/** What a target may name beside a case's columns. Only a trial can fill them. */
const TRIAL_PLACEHOLDERS = ["messages", "session"];

/** A case's turns as written. A simulated user is one entry, for any number of turns. */
export type Conversation = {
  /** The column that holds it. Left out where a case's one input is its only turn. */
  key?: (typeof CONVERSATION_KEYS)[number];
  /** None, where they are at fault. */
  turns: { turn: Turn; expect: Entry[] }[];
  /** The columns that its texts name. */
  uses: string[];
};

export function isTrialPlaceholder(placeholder: string): boolean {
  return TRIAL_PLACEHOLDERS.some((name) => namesColumn(placeholder, name));
}

/**
 * The key that makes a row a conversation. A column of that name is only a column where it has
 * another shape, or a placeholder names it.
 */
export function conversationKey(
  { columns }: CaseRow,
  placeholders: readonly string[],
): "turns" | "user" | undefined {
  const hasInput = !isBlank(columns.get("input")?.text ?? "");
  return CONVERSATION_KEYS.find((key) => {
    const cell = columns.get(key);
    if (!cell || placeholders.some((name) => namesColumn(name, key))) return false;
    const isData = typeof cell.json === "object" || (cell.untyped && /^\s*[[{]/.test(cell.text));
    return isData && (!hasInput || SIGNS[key].test(cell.text));
  });
}

export function conversationOf(
  caseRow: CaseRow,
  context: { subject?: Subject; placeholders: string[]; asksForTrial: boolean },
): Conversation | undefined {
  const { row, columns } = caseRow;
  const key = conversationKey(caseRow, context.placeholders);
  if (context.subject?.kind === "recorded") {
    // Left as a note, a turn's expectation would pass unchecked.
    if (key === "turns" && /"expect"\s*:/.test(columnOf(columns, key).text))
      row.report("has turns, which only a live target takes; record the chat under messages");
    return undefined;
  }
  const sendsMessages = context.subject?.needs.some((name) => namesColumn(name, "messages"));
  if (key && sendsMessages && !isBlank(columnOf(columns, "messages").text))
    row.report(`has both ${key} and messages, and {{messages}} can be only one chat; keep one`);
  if (key) return { key, turns: [], uses: [key], ...readTurns(caseRow, key) };
  const turn = { says: columnOf(columns, "input").text };
  return context.asksForTrial ? { turns: [{ turn, expect: [] }], uses: [] } : undefined;
}

function readTurns(caseRow: CaseRow, key: "turns" | "user"): Conversation | undefined {
  const { row, columns } = caseRow;
  const entry = entryOf(caseRow, key);
  const uses: string[] = [key];
  /** Braces that name none of the case's columns are the user's own words. */
  const textOf = (written: Entry): string => {
    const { text } = written.value;
    if (isBlank(text)) written.report("is empty");
    uses.push(...placeholdersIn(text).filter((name) => findColumn(columns, name)));
    return fillText(text, (name) => findColumn(columns, name)?.text);
  };
  const opening = columnOf(columns, "input").text;
  if (key === "user") {
    const user = entry.parse(SimulatedUserSchema);
    if (!user) return undefined;
    const turn = { ...user, goal: textOf(entry.at("goal")), ...(!isBlank(opening) && { opening }) };
    return { turns: [{ turn, expect: [] }], uses };
  }
  if (!isBlank(opening))
    return row.report("has both input and turns; make the input the first turn");
  if (SIGNS.user.test(columnOf(columns, "user").text))
    return row.report("has both turns and a simulated user; keep one");
  if (!entry.parse(TurnsSchema)) return undefined;
  const turns = entry.items().map((item) => ({
    turn: { says: textOf(isJsonObject(item.raw) ? item.at("user") : item) },
    expect: item.at("expect").items(),
  }));
  return { turns, uses };
}

/** In a file, the turns are JSON in a cell. */
function entryOf({ row, names, columns }: CaseRow, key: string): Entry {
  const written = row.at(names.find((name) => columnKey(name) === key) ?? key);
  const cell = columnOf(columns, key);
  return written.raw === undefined ? row.holding(key, structureIn(cell) ?? cell) : written;
}

/** All that the user says or wants, as the case's input. */
export function inputOfTurns({ turns }: Conversation): Value {
  const texts = turns.flatMap(({ turn }) =>
    "says" in turn ? turn.says : [turn.opening ?? [], turn.goal].flat(),
  );
  return typedValue(texts.length === 1 ? (texts[0] ?? "") : texts);
}

/** Binds a turn as the subject binds any case. Throws an `InputError` for text that it cannot send. */
export function turnBinder(
  subject: Subject,
  { row, columns }: CaseRow,
  data: JsonObject,
): TurnBinder {
  const { file, line } = row.place;
  const given = (name: string): Value | undefined =>
    isBlank(columnOf(columns, name).text) ? undefined : columns.get(name);
  return ({ input, messages, session }) => {
    const own = columns.get("input");
    const said = own?.text === input ? own : typedValue(input);
    const filled: Columns = new Map([
      ...columns,
      ["input", said],
      ["messages", given("messages") ?? chatIn(said) ?? typedValue(messages)],
      ["session", given("session") ?? typedValue(session)],
    ]);
    const problems: Problem[] = [];
    const place = new Entry({ file, lineOf: () => line, problems }, undefined);
    const bound = place.attempt(() => subject.bind(filled, place, data, messages.slice(0, -1)));
    if (bound && problems.length === 0) return bound;
    throw new InputError(problems);
  };
}

/** An input that is itself a chat. */
function chatIn(input: Value): Value | undefined {
  const data = structureIn(input) ?? input;
  return isChat(data.json) ? data : undefined;
}

/** The planned steps. What only a trial knows is left as its placeholder. */
export function stepsOfTurns(
  { turns }: Conversation,
  step: PlannedStep,
  bind: TurnBinder,
  row: Entry,
): PlannedStep[] {
  return turns.flatMap(({ turn }, at) => {
    const id = at + 1 < turns.length ? stepOfTurn(at + 1) : LAST_STEP;
    const input = "says" in turn ? turn.says : (turn.opening ?? "{{input}}");
    try {
      const bound = bind({
        input,
        messages: [{ role: "user", content: input }],
        session: "{{session}}",
      });
      return { ...step, ...bound, id, turn };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const { message } of error.problems) row.report(message, "column");
      return [];
    }
  });
}
