import { existsSync } from "node:fs";
import {
  type Criterion,
  type Json,
  Level,
  materialOf,
  readableText,
  readChoice,
} from "@plumbline/contracts";
import {
  appendToTable,
  columnKey,
  InputError,
  type Problem,
  readTable,
  unguardCell,
} from "@plumbline/io";
import { UsageError } from "@plumbline/runs";
import { requireLabelFiles } from "./inline-labels.js";
import type { LabelBook } from "./label-book.js";
import type { NewLabel } from "./label-rows.js";
import { findOutputs } from "./outputs-to-label.js";
import { drawSample, runIdOf, type SampleItem } from "./sample.js";

type FilledSheet = {
  /** The labels that the evaluation does not have yet. */
  labels: (NewLabel & { line: number })[];
  known: number;
  blank: number;
  /** Rows that give another level than the label file, which stands. */
  conflicts: Problem[];
};

const OPTIONAL = ["guidance", "reference"] as const;

/** Excel breaks a row apart at a cell of more than 32,767 characters. */
const LONGEST_CELL = 32_000;

/** Writes outputs for a colleague to label in a spreadsheet, who fills in the `level` column. Give it items from `LabelBook.shown`. */
export async function exportSheet(path: string, items: readonly SampleItem[]): Promise<void> {
  if (existsSync(path))
    throw new UsageError(`${path} exists, and may hold someone's labels; name a new file`);
  const rows = items.map(({ id, criterion, evidence, pair, row }) => ({
    item: id,
    question: criterion.question,
    anchors: [
      anchorsOf(criterion),
      ...criterion.penalties.map(({ name, description }) => `Penalize ${name}: ${description}`),
    ].join("\n"),
    guidance: cellOf(criterion.guidance),
    input: cellOf(row.input),
    reference: cellOf(row.reference),
    ...Object.fromEntries(
      Object.entries(materialOf(criterion, row)).map(([name, part]) => [
        columnOf(name),
        cellOf(part),
      ]),
    ),
    ...(pair
      ? { first: cellOf(pair.first), second: cellOf(pair.second) }
      : { response: cellOf(evidence) }),
    level: "",
  }));
  const last = ["response", "first", "second", "level"].filter((name) =>
    rows.some((row) => name in row),
  );
  const columns = [...new Set(rows.flatMap(Object.keys))].filter(
    (name) =>
      !last.includes(name) &&
      !OPTIONAL.some((one) => one === name && rows.every((row) => row[one] === undefined)),
  );
  await appendToTable(path, rows, { required: [...columns, ...last] });
}

/** Adds the new labels of a filled sheet to the label files, or none if any row is faulty. */
export async function importSheet(
  file: string,
  criteria: readonly Criterion[],
  book: LabelBook,
): Promise<{ added: number; known: number; blank: number; conflicts: Problem[] }> {
  const { labels, known, blank, conflicts } = await readSheet(file, book, criteria);
  const keys = new Set(labels.map(({ item }) => item.criterion.key));
  const labelled = criteria.filter(({ key }) => keys.has(key));
  await requireLabelFiles(book.folder, labelled);
  const refused = (await book.add(labels)).conflicts;
  const late = refused.map(({ item, level, given }) =>
    conflictOf(file, labels.find((one) => one.item === item)?.line, item, level, given.level),
  );
  return {
    added: labels.length - refused.length,
    known: known + refused.length,
    blank,
    conflicts: [...conflicts, ...late],
  };
}

function conflictOf(
  file: string,
  line: number | undefined,
  { criterion }: SampleItem,
  level: number,
  kept: number | undefined,
): Problem {
  const message = `gives level ${level}, but ${criterion.labelFile} has ${kept}, which was kept`;
  return { file, line, message };
}

/**
 * Takes only `item` and `level`. The outputs come from their run, since a spreadsheet rewrites
 * text that looks like a number or a date. Throws an `InputError` with every faulty row.
 */
async function readSheet(
  file: string,
  book: LabelBook,
  criteria: readonly Criterion[],
): Promise<FilledSheet> {
  const table = await readTable(file, {
    required: ["item", "level"],
    optional: ["response", "question", "anchors"],
  });
  const rows = table.rows.map(({ line, cells }) => {
    const cell = (name: string): string => unguardCell(String(cells.get(name) ?? "")).trim();
    return {
      line,
      id: cell("item"),
      written: cell("level"),
      question: cell("question"),
      anchors: cell("anchors"),
    };
  });
  const filled = rows.filter(({ written }) => written !== "");
  const items = await itemsOf(
    new Set(filled.map(({ id }) => runIdOf(id))),
    book.evaluation,
    criteria,
  );

  const problems: Problem[] = [];
  const given = new Map<string, NewLabel & { line: number }>();
  for (const { line, id, written } of filled) {
    const label = labelOf(items.get(id), written, given.get(id));
    if ("message" in label) problems.push({ file, line, ...label });
    else given.set(id, { ...label, line });
  }
  const reworded = filled.find(({ id, ...row }) => {
    const item = items.get(id);
    return (
      item && item.level === undefined && ![item, book.shown(item)].some((one) => asksAs(row, one))
    );
  });
  if (reworded) {
    const message =
      "the question or anchors are not today's, so the levels may mean something else; export a new sheet, or if they mean the same, delete those two columns";
    problems.push({ file, line: reworded.line, message });
  }
  if (problems.length > 0) throw new InputError(problems);

  const all = [...given.values()];
  const labels = all.filter(({ item }) => item.level === undefined);
  const conflicts = all
    .filter(({ item, level }) => item.level !== undefined && item.level !== level)
    .map(({ item, level, line }) => conflictOf(file, line, item, level, item.level));
  return {
    labels,
    known: all.length - labels.length,
    blank: rows.length - filled.length,
    conflicts,
  };
}

function anchorsOf({ levels }: Criterion): string {
  return levels.map(({ level, anchor }) => `${level}: ${anchor}`).join("\n");
}

/** An empty cell says nothing. The penalties follow the anchors. */
function asksAs(row: { question: string; anchors: string }, { criterion }: SampleItem): boolean {
  const bare = (text: string): string => text.normalize().replace(/\s+/g, "");
  return (
    (!row.question || bare(row.question) === bare(criterion.question)) &&
    (!row.anchors || bare(row.anchors).startsWith(bare(anchorsOf(criterion))))
  );
}

async function itemsOf(
  runIds: Set<string>,
  evaluation: string,
  criteria: readonly Criterion[],
): Promise<Map<string, SampleItem>> {
  const items = new Map<string, SampleItem>();
  for (const id of runIds) {
    const run = await findOutputs(evaluation, id);
    for (const item of run ? drawSample(run, criteria, Infinity) : []) items.set(item.id, item);
  }
  return items;
}

function labelOf(
  item: SampleItem | undefined,
  written: string,
  earlier: (NewLabel & { line: number }) | undefined,
): NewLabel | Pick<Problem, "place" | "message"> {
  if (!item) {
    const message =
      "names no output under runs/; keep this column as exported, and import where the sheet was made";
    return { place: "item", message };
  }
  const scale = item.criterion.levels.map(({ level }) => level);
  const level = (item.pair && readChoice(written)) ?? Level.safeParse(written).data;
  if (level === undefined || !scale.includes(level))
    return { place: "level", message: `is "${written}"; give one of ${scale.join(", ")}, or none` };
  if (earlier && earlier.level !== level)
    return { place: "level", message: `differs from line ${earlier.line}, for the same item` };
  return { item, level };
}

/** What a rubric shows must not take the place of one of the sheet's own columns. */
function columnOf(shown: string): string {
  return /^(?:item|question|anchors|guidance|response|first|second|level)$/.test(columnKey(shown))
    ? `case.${shown}`
    : shown;
}

function cellOf(value: Json | undefined): string | undefined {
  if (value === undefined) return undefined;
  const text = readableText(value);
  if (text.length <= LONGEST_CELL) return text;
  return `${text.slice(0, LONGEST_CELL)}\n[Too long for a cell. Leave the level empty; \`tea-evaluate label\` shows it whole.]`;
}
