import { columnKey } from "@plumbline/io";
import { namesColumn } from "../columns/template.js";
import type { Folder } from "../folder.js";
import type { CannedAnswer, Case } from "../model/index.js";
import { readCaseRows } from "./case-rows.js";
import { reportMisfits, reportUnknownColumns } from "./column-fit.js";
import { joinUses, readUses, type Uses } from "./column-uses.js";
import type { Entry } from "./entry.js";
import { compile, describeTemplate } from "./expectations/compile.js";
import type { FunctionReader } from "./expectations/functions.js";
import { readExpectation, type Scope } from "./expectations/read-expectation.js";
import { recordedAnswer } from "./recorded.js";
import { Slices } from "./slices.js";
import type { Subject } from "./targets/subject.js";
import { type Context, toCase } from "./to-case.js";
import { holdsChecks } from "./unread-columns.js";

/** A case, and what it holds of a recorded target's answer. */
export type ReadCase = { testCase: Case; recorded?: CannedAnswer };

export async function readCases(
  top: Entry,
  subject: Subject | undefined,
  rubrics: string[],
  functions: FunctionReader,
  folder: Folder,
): Promise<ReadCase[]> {
  const scope = {
    rubrics: rubricUses(top.at("rubrics"), rubrics),
    targetKind: subject?.kind,
    functions,
  };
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
  // A prompt that has only {question} lacks no column input: it has a finding of its own to come.
  const mayMeanOthers =
    subject?.uses?.placeholders.length === 0 && subject.uses.lookalikes.length > 0;
  const header = mayMeanOthers ? { needs: [], others: [...needs, ...others] } : { needs, others };
  const slices = new Slices(top);
  const rows = await readCaseRows(
    top,
    { ...header, others: [...header.others, ...slices.names] },
    folder,
  );
  if (rows?.length === 0) cases.report("holds no case");
  if (!rows?.length) return [];
  const names = [...new Set(rows.flatMap((row) => row.names))];
  const reported = reportUnknownColumns({ rows, names }, [
    ...mentions,
    ...needs.map((name) => ({ name, entry: top.at("target") })),
  ]);
  for (const name of slices.reportUnknownColumns({ rows, names })) reported.add(columnKey(name));
  reportMisfits(
    { rows, names },
    subject,
    shared.map(({ written }) => written),
  );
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
    const sharedNames = [...context.sharedNames, ...slices.columnsIn(row)];
    const testCase = row.row.attempt(() =>
      Object.assign(toCase(row, index + 1, { ...context, sharedNames }), slices.valuesOf(row)),
    );
    if (testCase === undefined) return [];
    const twin = lines.get(testCase.id);
    const { line, place } = twin?.problemPlace ?? {};
    const where = line === undefined ? `of ${place}` : `on line ${line}`;
    if (twin) row.row.at("id").report(`${testCase.id} is also the ID ${where}`);
    else lines.set(testCase.id, row.row);
    functions.readCase(testCase, row.columns);
    return {
      testCase,
      recorded: subject?.kind === "recorded" ? recordedAnswer(row, new Set()) : undefined,
    };
  });
}

function rubricUses(entry: Entry, names: string[]): Scope["rubrics"] {
  const usesOf = (rubric: Entry): Uses | undefined =>
    joinUses([readUses(rubric.at("question")), readUses(rubric.at("levels"))]);
  return new Map(names.map((name) => [name, usesOf(entry.at(name))]));
}
