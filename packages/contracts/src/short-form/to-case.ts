import { columnKey } from "@plumbline/io";
import { type Columns, columnOf, findColumn, namesColumn } from "../columns/template.js";
import { asShown, dataOf } from "../columns/value.js";
import { repeated } from "../faults.js";
import type { Case, Expectation, Json, JsonObject } from "../model/index.js";
import type { CaseRow } from "./case-rows.js";
import { namesIn, reportLookalikes } from "./column-uses.js";
import { compile, rubricColumns } from "./expectations/compile.js";
import { readExpectation, type Scope, type Written } from "./expectations/read-expectation.js";
import { withSuccess } from "./expectations/success.js";
import { nearest } from "./nearest.js";
import { CALL, INTERFACE_ID, NOWHERE, type Subject } from "./targets/subject.js";
import { reportUnreadChecks, reportUnusedKeys } from "./unread-columns.js";

/** What all the cases of an evaluation have in common. */
export type Context = {
  subject: Subject | undefined;
  scope: Scope;
  /** The top-level `expect`. What uses no column is compiled once, and shared. */
  shared: { written: Written; compiled?: Expectation; template?: string }[];
  /** The placeholders of the target and of the top-level `expect`. */
  sharedNames: string[];
  /** Whether those two could be read whole. */
  isRead: boolean;
  /** Whether something beside a case's own `expect` judges it, even if that is itself at fault. */
  isJudged: boolean;
  /** Columns that no case has, which have had their one finding. */
  reported: Set<string>;
  /** What the target is given beside the input, by its placeholders. */
  alsoSent: string[];
  /** A file's columns that are named as checks. Left out for inline cases. */
  checkColumns?: string[];
};

/** Throws a `ValueError` for a cell that cannot be read as the evaluation needs it. */
export function toCase(caseRow: CaseRow, position: number, context: Context): Case {
  const { row, columns } = caseRow;
  const { subject } = context;
  const { written, used } = readRow(caseRow, context);
  const isComplete = hasColumns(caseRow, used, context.reported);
  const data = ownColumns(caseRow, subject);
  const bound = isComplete ? subject?.bind(columns, row, data) : undefined;
  const id = columnOf(columns, "id").text.trim() || `case-${position}`;
  const forRubrics = isComplete && rubricColumns(written, caseRow);
  return {
    id,
    columns: data,
    steps: [
      {
        id: CALL,
        interfaceId: INTERFACE_ID,
        operationId: CALL,
        address: subject?.address ?? NOWHERE,
        bindings: {},
        ...bound,
        cardinality: "exactly-one",
      },
    ],
    expectations: isComplete ? expectationsOf(caseRow, written, context) : [],
    input: inputOf(columns, context.alsoSent),
    reference: columnOf(columns, "reference").text || undefined,
    ...(forRubrics && { rubricColumns: forRubrics }),
  };
}

/** All that is expected of a case, and the placeholders that it must fill. */
function readRow(caseRow: CaseRow, context: Context): { written: Written[]; used: string[] } {
  const { row, names, expect } = caseRow;
  const { shared, checkColumns } = context;
  const own = expect.flatMap((entry) => readExpectation(entry, context.scope) ?? []);
  for (const { uses } of own) reportLookalikes(uses, names);
  const written = [...shared.map((one) => one.written), ...own];
  const used = [...context.sharedNames, ...own.flatMap(({ uses }) => namesIn(uses))];
  // With a part unread, a key that it would have used is no finding.
  if (context.isRead && own.length === expect.length && context.reported.size === 0) {
    if (checkColumns) reportUnreadChecks(caseRow, used, checkColumns);
    else
      reportUnusedKeys(
        caseRow,
        used,
        [context.subject, ...written].some((one) => one?.kind === "function"),
      );
  }
  if (expect.length === 0 && !context.isJudged) {
    row.report("expects nothing, so it could never fail; give it an expect");
  }
  return { written, used };
}

function expectationsOf(caseRow: CaseRow, written: Written[], context: Context): Expectation[] {
  const { shared, subject } = context;
  const stated = written.flatMap((one, index) => {
    const { compiled, template } = shared[index] ?? {};
    if (index < shared.length && template === undefined) return compiled ?? [];
    const filled = compile(one, index + 1, caseRow);
    return filled ? Object.assign(filled, template && { template }) : [];
  });
  const all = withSuccess(stated, subject);
  for (const id of repeated(all.map((expectation) => expectation.id))) {
    caseRow.row.report(
      `has the expectation ${id} twice, counting the top-level expect; give one of them another id`,
    );
  }
  return all;
}

function hasColumns(
  { row, names, columns }: CaseRow,
  used: string[],
  reported: Set<string>,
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

/** A recorded output is the target's answer, and so no part of the case that it answers. */
function ownColumns({ names, columns, expect }: CaseRow, subject: Subject | undefined): JsonObject {
  const isOwn = (key: string): boolean =>
    !(key === "output" && subject?.kind === "recorded") &&
    !(key === "expect" && (expect.length > 0 || !columns.has(key)));
  const entries = names
    .filter((name) => isOwn(columnKey(name)))
    .map((name) => [name, dataOf(columns.get(columnKey(name)) ?? { json: null })]);
  return Object.fromEntries(entries);
}
