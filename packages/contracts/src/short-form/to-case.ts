import { columnKey } from "@plumbline/io";
import { type Columns, columnOf, findColumn, namesColumn } from "../columns/template.js";
import { asShown, dataOf } from "../columns/value.js";
import type {
  CannedAnswer,
  Case,
  Json,
  JsonObject,
  PlannedStep,
  TurnBinder,
} from "../model/index.js";
import { compileCase, isSkipped, type Shared, type Stated, statedIn } from "./case-expectations.js";
import type { CaseRow } from "./case-rows.js";
import { namesIn, reportLookalikes } from "./column-uses.js";
import {
  type Conversation,
  conversationOf,
  inputOfTurns,
  isTrialPlaceholder,
  stepsOfTurns,
  turnBinder,
} from "./conversation.js";
import {
  detailsReadBy,
  mayReadAnswer,
  type Scope,
  type Written,
} from "./expectations/read-expectation.js";
import { nearest } from "./nearest.js";
import { isRecordedColumn, recordedAnswer } from "./recorded.js";
import { rubricColumns } from "./rubric-show.js";
import type { Slices } from "./slices.js";
import { type Bound, CALL, INTERFACE_ID, NOWHERE, type Subject } from "./targets/subject.js";
import { reportUnreadChecks, reportUnusedKeys } from "./unread-columns.js";

/** A case, and what only a recorded target or a conversation has beside it. */
export type ReadCase = { testCase: Case; recorded?: CannedAnswer; bindTurn?: TurnBinder };

/** What all the cases of an evaluation have in common. */
export type Context = {
  subject: Subject | undefined;
  scope: Scope;
  shared: Shared[];
  slices: Slices;
  /** The columns that the target needs of a case. */
  needs: string[];
  /** The placeholders of the target and of the top-level `expect`. */
  placeholders: string[];
  /** The target names `{{messages}}` or `{{session}}`, so even one input is a conversation. */
  asksForTrial: boolean;
  /** Whether the target and the top-level `expect` could be read whole. */
  isRead: boolean;
  /** Whether something beside a case's own `expect` judges it, even if that is itself at fault. */
  isJudged: boolean;
  /** Whether a preference reads every answer. */
  isCompared: boolean;
  /** The columns that any variant reads. */
  readByTargets: string[];
  /** Some variant is a function, which may read any. */
  hasFunctionTarget: boolean;
  /** Columns that no case has, which have had their one finding. */
  reported: Set<string>;
  /** What any variant is given beside the input, by its placeholders. */
  alsoSent: string[];
  /** A file's columns that are named as checks. Left out for inline cases. */
  checkColumns?: string[];
};

/** Throws a `ValueError` for a cell that cannot be read as the evaluation needs it. */
export function toCase(caseRow: CaseRow, position: number, context: Context): ReadCase {
  const { subject, isCompared } = context;
  const conversation = conversationOf(caseRow, context);
  const { stated, isComplete } = readRow(caseRow, conversation, context);
  const written = stated.map((one) => one.written);
  const data = ownColumns(caseRow, conversation, written);
  const recorded =
    subject?.kind === "recorded" ? recordedFor(written, caseRow, context) : undefined;
  const bindTurn = subject && conversation && turnBinder(subject, caseRow, data);
  const columns = conversation?.key
    ? new Map(caseRow.columns).set("input", inputOfTurns(conversation))
    : caseRow.columns;
  const forRubrics = isComplete && rubricColumns(written, caseRow, subject);
  const step = plannedStep(subject);
  const stepsOf = (): PlannedStep[] =>
    conversation && bindTurn
      ? stepsOfTurns(conversation, step, bindTurn, caseRow.row)
      : [plannedStep(subject, subject?.bind(columns, caseRow.row, data))];
  const testCase: Case = {
    id: columnOf(columns, "id").text.trim() || `case-${position}`,
    columns: data,
    steps: isComplete ? stepsOf() : [step],
    expectations: isComplete
      ? compileCase(caseRow, stated, { subject, conversation, recorded, isCompared })
      : [],
    input: inputOf(columns, context.alsoSent),
    reference: columnOf(columns, "reference").text || undefined,
    ...(forRubrics && { rubricColumns: forRubrics }),
    ...context.slices.valuesOf(caseRow),
  };
  return { testCase, recorded, bindTurn };
}

function recordedFor(written: Written[], caseRow: CaseRow, { isCompared }: Context): CannedAnswer {
  const readers = written.filter(mayReadAnswer);
  const onlyForbids = readers.every((one) => one.kind === "comparisons" && one.negated);
  const use = onlyForbids && readers.length > 0 ? "forbids" : "checks";
  const details = new Set(written.flatMap(detailsReadBy));
  return recordedAnswer(caseRow, details, readers.length > 0 || isCompared ? use : undefined);
}

function plannedStep(subject: Subject | undefined, bound?: Bound): PlannedStep {
  return {
    id: CALL,
    interfaceId: INTERFACE_ID,
    operationId: CALL,
    address: subject?.address ?? NOWHERE,
    bindings: {},
    ...bound,
    cardinality: "exactly-one",
  };
}

/** What is expected of a case, and whether it has all the columns that it must fill. */
function readRow(
  caseRow: CaseRow,
  conversation: Conversation | undefined,
  context: Context,
): { stated: Stated[]; isComplete: boolean } {
  const { row, names, columns } = caseRow;
  const { stated: all, isWhole } = statedIn(caseRow, conversation, context);
  for (const { written } of all.filter(({ isShared }) => !isShared))
    reportLookalikes(written.uses, names);
  const namesOf = (some: Stated[]): string[] =>
    some.flatMap(({ written }) => namesIn(written.uses));
  const needs = context.needs.filter(
    (name) => !conversation?.key || !(columnKey(name) === "input" || isTrialPlaceholder(name)),
  );
  // With a part unread, a key that it would have used is no finding.
  if (context.isRead && isWhole && context.reported.size === 0) {
    const used = [...context.readByTargets, ...namesOf(all), ...(conversation?.uses ?? [])];
    reportUnread(caseRow, all, used, context);
  }
  const stated = all.filter((one) => !isSkipped(one, columns, context.scope));
  const isFaulty = !isWhole || conversation?.turns.length === 0;
  if (all.length === 0 && !isFaulty && !context.isJudged)
    row.report("expects nothing, so it could never fail; give it an expect");
  if (all.length > 0 && stated.length === 0 && isWhole && context.isRead && !context.isCompared)
    row.report("skips every expectation, so it could never fail; fill a column that one names");
  return { stated, isComplete: hasColumns(caseRow, [...needs, ...namesOf(stated)], context) };
}

function reportUnread(caseRow: CaseRow, stated: Stated[], named: string[], context: Context): void {
  const { slices, checkColumns } = context;
  const written = stated.map((one) => one.written);
  const showsContext = written.some(
    (one) => one.kind === "rubric" && one.details.includes("context"),
  );
  const used = [...named, ...slices.columnsIn(caseRow), ...(showsContext ? ["context"] : [])];
  if (checkColumns) reportUnreadChecks(caseRow, used, checkColumns);
  else
    reportUnusedKeys(
      caseRow,
      used,
      context.hasFunctionTarget || written.some(({ kind }) => kind === "function"),
    );
}

function hasColumns(
  { row, names, columns }: CaseRow,
  used: string[],
  { reported }: Context,
): boolean {
  const missing = [...new Set(used)].filter((name) => findColumn(columns, name) === undefined);
  for (const name of missing.filter((one) => !reported.has(columnKey(one)))) {
    const near = nearest(
      name,
      names.filter((one) => !namesColumn(name, one) && one !== "expect"),
    );
    row.report(`gives no ${name}${near ? `; is ${near} meant to be it?` : ""}`, "column");
  }
  return missing.length === 0;
}

/** All that the target was given, for a judge to see. */
function inputOf(columns: Columns, alsoSent: string[]): Json | undefined {
  const shown = (name: string): Json => asShown(columnOf(columns, name));
  if (alsoSent.length === 0) return columns.has("input") ? shown("input") : undefined;
  const names = columns.has("input") ? ["input", ...alsoSent] : alsoSent;
  return Object.fromEntries(names.map((name) => [name, shown(name)]));
}

/**
 * A recorded answer is no part of the case that it answers, and turns are the case's steps. A
 * function may look for a recorded detail among the columns.
 */
function ownColumns(
  caseRow: CaseRow,
  conversation: Conversation | undefined,
  written: Written[],
): JsonObject {
  const hasFunction = written.some(({ kind }) => kind === "function");
  const { names, columns, expect, unstored } = caseRow;
  const isOwn = (key: string): boolean =>
    !unstored?.has(key) &&
    key !== conversation?.key &&
    !(isRecordedColumn(caseRow, key) && (key === "output" || !hasFunction)) &&
    !(key === "expect" && (expect.length > 0 || !columns.has(key)));
  const entries = names
    .filter((name) => isOwn(columnKey(name)))
    .map((name) => [name, dataOf(columns.get(columnKey(name)) ?? { json: null })]);
  return Object.fromEntries(entries);
}
