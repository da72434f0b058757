import { columnKey } from "@plumbline/io";
import { namesColumn } from "../columns/template.js";
import type { Folder } from "../folder.js";
import type { Shared } from "./case-expectations.js";
import { type CaseRow, readCaseRows } from "./case-rows.js";
import { type CaseTable, reportMisfits, reportUnknownColumns } from "./column-fit.js";
import type { Mention } from "./column-uses.js";
import { CONVERSATION_KEYS, conversationKey, isTrialPlaceholder } from "./conversation.js";
import type { Entry } from "./entry.js";
import { compile, describeTemplate } from "./expectations/compile.js";
import type { FunctionReader } from "./expectations/functions.js";
import type { SchemaReader } from "./expectations/json-schema.js";
import { readExpectation, type Scope } from "./expectations/read-expectation.js";
import { usesOfRubric } from "./rubric-show.js";
import { Slices } from "./slices.js";
import type { Subject } from "./targets/subject.js";
import { type Context, type ReadCase, toCase } from "./to-case.js";
import { holdsChecks } from "./unread-columns.js";
import type { WrittenVariant } from "./variants.js";

/** What gathers the code and the files that expectations name. */
export type Readers = { functions: FunctionReader; schemas: SchemaReader };

/** A variant with its target read. Without a subject, that is at fault. */
export type ReadVariant = WrittenVariant & { subject: Subject | undefined };

/** The top-level `expect`, as one variant reads it. */
type Expecting = ReadVariant & { scope: Scope; shared: Shared[]; mentions: Mention[] };

/** The cases of each variant, in the same order. */
export async function readCases(
  top: Entry,
  variants: ReadVariant[],
  rubrics: string[],
  readers: Readers,
  folder: Folder,
): Promise<ReadCase[][]> {
  const all = variants.map((one) =>
    expectingOf(top, one, scopeOf(top, one.subject, rubrics, readers)),
  );
  const slices = new Slices(top);
  const wanted = all.map(({ subject, mentions, target, sources }) => ({
    ...headerOf(subject, [...mentions.map(({ name }) => name), ...slices.names]),
    isRecorded: target.raw === "recorded",
    sources,
  }));
  const rows = await readCaseRows(top, wanted, folder);
  if (rows?.[0]?.length === 0) top.at("cases").report("holds no case");
  return all.map((one, at) =>
    rows?.[at]?.length ? casesOf(top, one, rows[at], slices, variants) : [],
  );
}

function expectingOf(top: Entry, variant: ReadVariant, scope: Scope): Expecting {
  const shared = top
    .at("expect")
    .items()
    .flatMap((entry) => readExpectation(entry, scope) ?? [])
    .map((written, index) =>
      written.uses.placeholders.length > 0
        ? { written, template: describeTemplate(written) }
        : { written, compiled: compile(written, index + 1) },
    );
  const mentions = shared.flatMap(({ written }) => written.uses.placeholders);
  return { ...variant, scope, shared, mentions };
}

function casesOf(
  top: Entry,
  { subject, target, scope, shared, mentions }: Expecting,
  rows: CaseRow[],
  slices: Slices,
  variants: ReadVariant[],
): ReadCase[] {
  const [cases, entries] = [top.at("cases"), top.at("expect").items()];
  const table = { rows, names: [...new Set(rows.flatMap((row) => row.names))] };
  const placeholders = [
    ...variants.flatMap((one) => one.subject?.needs ?? []),
    ...mentions.map(({ name }) => name),
  ];
  const neededByAny = [...new Set(variants.flatMap((one) => needsOf(one.subject, table).needs))];
  const { needs, asksForTrial } = needsOf(subject, table);
  const hasTurns = (row: CaseRow): boolean => conversationKey(row, placeholders) !== undefined;
  const reported = reportUnknownColumns(table, [
    ...mentions,
    ...needs
      .filter((name) => columnKey(name) !== "input" || !rows.some(hasTurns))
      .map((name) => ({ name, entry: target })),
  ]);
  for (const name of slices.reportUnknownColumns(table)) reported.add(columnKey(name));
  reportMisfits(
    table,
    subject && { ...subject, needs },
    shared.map(({ written }) => written),
  );
  const isInline = Array.isArray(cases.raw);
  const isCompared = top.at("preferences").items().length > 0;
  let isJudged = isCompared || entries.length > 0;
  if (!isInline && !isJudged && rows.every((row) => row.expect.length === 0 && !hasTurns(row))) {
    cases.report(
      'nothing is expected of these cases; add a top-level expect, such as - contains: "{{expected}}"',
    );
    isJudged = true;
  }
  const context: Context = {
    subject,
    scope,
    shared,
    slices,
    needs,
    placeholders,
    asksForTrial,
    isRead: variants.every((one) => one.subject) && shared.length === entries.length,
    isJudged,
    isCompared,
    hasFunctionTarget: variants.some((one) => one.subject?.kind === "function"),
    readByTargets: [
      ...neededByAny,
      ...variants.flatMap(({ sources = [] }) => sources.flatMap((one) => one.sources)),
    ],
    reported,
    alsoSent: neededByAny.filter(
      (name) => !namesColumn(name, "input") && columnKey(name) !== "output",
    ),
    checkColumns: isInline ? undefined : table.names.filter(holdsChecks),
  };
  return distinctCases(rows, context);
}

function scopeOf(
  top: Entry,
  subject: Subject | undefined,
  rubrics: string[],
  readers: Readers,
): Scope {
  const target = subject?.target;
  return {
    ...readers,
    rubrics: new Map(rubrics.map((name) => [name, usesOfRubric(top.at("rubrics").at(name))])),
    targetKind: subject?.kind,
    // With `read`, the calls are others than those of the model itself.
    tools:
      target?.kind === "prompt" && !subject?.read?.toolCalls
        ? target.tools?.map(({ name }) => name)
        : undefined,
  };
}

/** The placeholders by which a file's header is found. */
function headerOf(
  subject: Subject | undefined,
  mentioned: string[],
): { needs: string[]; others: string[] } {
  const { needs = [], uses } = subject ?? {};
  const others = [...mentioned, ...CONVERSATION_KEYS];
  // A prompt that has only {question} lacks no column input: it has a finding of its own to come.
  const mayMeanOthers = uses?.placeholders.length === 0 && uses.lookalikes.length > 0;
  const isOptional = (name: string): boolean => mayMeanOthers || isTrialPlaceholder(name);
  return {
    needs: needs.filter((name) => !isOptional(name)),
    others: [...needs.filter(isOptional), ...others],
  };
}

/** A trial gives `{{messages}}` and `{{session}}` unless the cases do. The first holds the input. */
function needsOf(
  subject: Subject | undefined,
  { names }: CaseTable,
): Pick<Context, "needs" | "asksForTrial"> {
  const all = subject?.needs ?? [];
  const ofTrial = all.filter(
    (name) => isTrialPlaceholder(name) && !names.some((column) => namesColumn(name, column)),
  );
  const own = all.filter((name) => !ofTrial.includes(name));
  const sendsChat = ofTrial.some((name) => namesColumn(name, "messages"));
  // A target that names no column is given the input by itself.
  const takesInput = sendsChat || (ofTrial.length > 0 && own.length === 0 && !subject?.inputGoes);
  return {
    needs: takesInput ? [...new Set([...own, "input"])] : own,
    asksForTrial: ofTrial.length > 0,
  };
}

function distinctCases(rows: CaseRow[], context: Context): ReadCase[] {
  const lines = new Map<string, Entry>();
  return rows.flatMap((row, index) => {
    const read = row.row.attempt(() => toCase(row, index + 1, context));
    if (read === undefined) return [];
    const { testCase } = read;
    const twin = lines.get(testCase.id);
    const { line, place } = twin?.problemPlace ?? {};
    const where = line === undefined ? `of ${place}` : `on line ${line}`;
    if (twin) row.row.at("id").report(`${testCase.id} is also the ID ${where}`);
    else lines.set(testCase.id, row.row);
    context.scope.functions.readCase(testCase, row.columns);
    return read;
  });
}
