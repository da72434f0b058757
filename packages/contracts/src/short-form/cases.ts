import { columnKey } from "@plumbline/io";
import type { Folder } from "../folder.js";
import type { Case } from "../model/index.js";
import { type CaseRow, readCaseRows } from "./case-rows.js";
import {
  joinUses,
  type Mention,
  readUses,
  reportLookalikes,
  reportUnknownColumn,
  type Uses,
} from "./column-uses.js";
import type { Entry } from "./entry.js";
import { compile, describeTemplate } from "./expectations/compile.js";
import { readExpectation, type Scope } from "./expectations/read-expectation.js";
import type { Subject } from "./targets/subject.js";
import { type Columns, columnOf, findColumn, isBlank, namesColumn } from "./template.js";
import { type Context, toCase } from "./to-case.js";
import { holdsChecks } from "./unread-columns.js";
import { ValueError } from "./value.js";

/** A case, and its `output` column for a recorded target. */
export type ReadCase = { testCase: Case; output: string };

export async function readCases(
  top: Entry,
  subject: Subject | undefined,
  rubrics: string[],
  folder: Folder,
): Promise<ReadCase[]> {
  const scope = { rubrics: rubricUses(top.at("rubrics"), rubrics), targetKind: subject?.kind };
  const entries = top.at("expect").items();
  const shared = entries
    .flatMap((entry) => readExpectation(entry, scope) ?? [])
    .map((written, index) =>
      written.uses.placeholders.length > 0
        ? { written, template: describeTemplate(written) }
        : { written, compiled: compile(written, index + 1) },
    );
  const needs = subject?.needs ?? [];
  const mentions = shared.flatMap(({ written }) => written.uses.placeholders);
  const cases = top.at("cases");
  const others = mentions.map(({ name }) => name);
  const rows = await readCaseRows(cases, { needs, others }, folder);
  if (rows?.length === 0) cases.report("holds no case");
  if (!rows?.length) return [];
  const names = [...new Set(rows.flatMap((row) => row.names))];
  const reported = reportUnknownColumns(rows, names, [
    ...mentions,
    ...needs.map((name) => ({ name, entry: top.at("target") })),
  ]);
  if (subject?.uses) reportLookalikes(subject.uses, names);
  for (const { written } of shared) reportLookalikes(written.uses, names);
  reportUnsentInput(rows, subject);
  const isInline = Array.isArray(cases.raw);
  let isJudged = entries.length > 0;
  if (!isInline && !isJudged && rows.every(({ expect }) => expect.length === 0)) {
    cases.report(
      'nothing is expected of these cases; add a top-level expect, such as - contains: "{{expected}}"',
    );
    isJudged = true;
  }
  const context: Context = {
    subject,
    scope,
    shared,
    sharedNames: [...new Set([...needs, ...others])],
    isRead: subject !== undefined && shared.length === entries.length,
    isJudged,
    reported,
    alsoSent: needs.filter((name) => !namesColumn(name, "input") && columnKey(name) !== "output"),
    checkColumns: isInline ? undefined : names.filter(holdsChecks),
  };
  const lines = new Map<string, Entry>();
  return rows.flatMap((row, index) => {
    const testCase = row.row.attempt(() => toCase(row, index + 1, context));
    if (testCase === undefined) return [];
    const twin = lines.get(testCase.id);
    if (twin) row.row.at("id").report(`${testCase.id} is also the ID on line ${twin.place.line}`);
    else lines.set(testCase.id, row.row);
    return { testCase, output: columnOf(row.columns, "output").text };
  });
}

function rubricUses(entry: Entry, names: string[]): Scope["rubrics"] {
  const usesOf = (rubric: Entry): Uses | undefined =>
    joinUses([readUses(rubric.at("question")), readUses(rubric.at("levels"))]);
  return new Map(names.map((name) => [name, usesOf(entry.at(name))]));
}

function reportUnknownColumns(rows: CaseRow[], names: string[], mentions: Mention[]): Set<string> {
  const unknown = mentions.filter(({ name }) => !rows.some(({ columns }) => gives(columns, name)));
  const known = names.filter((name) => name !== "expect");
  for (const mention of unknown) reportUnknownColumn(mention, known);
  return new Set(unknown.map(({ name }) => columnKey(name)));
}

/** A cell that cannot be read has its finding when its case is made. */
function gives(columns: Columns, name: string): boolean {
  try {
    return findColumn(columns, name) !== undefined;
  } catch (error) {
    if (error instanceof ValueError) return true;
    throw error;
  }
}

/** Asked nothing, a target lacks every forbidden word. */
function reportUnsentInput(rows: CaseRow[], subject: Subject | undefined): void {
  if (!subject?.inputGoes || subject.needs.some((name) => namesColumn(name, "input"))) return;
  if (rows.every(({ columns }) => isBlank(columnOf(columns, "input").text))) return;
  const { entry, advice } = subject.inputGoes;
  entry.report(
    `never sends the cases' input; ${advice}, or rename the column if it is a note`,
    "column",
  );
}
