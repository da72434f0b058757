import { groupBy } from "@plumbline/helpers";
import { InputError, type Problem, readTable, unguardCell } from "@plumbline/io";
import { digest, isBlank, type State } from "@plumbline/tib-data";
import { batchDocuments } from "../blind/batches.js";
import { type BlindBatch, blindBatch, type Definition } from "../blind/request.js";

const SPELLINGS = new Map<string, State>([
  ...["positive", "yes", "true", "1"].map((word) => [word, "positive"] as const),
  ...["negative", "no", "false", "0"].map((word) => [word, "negative"] as const),
  ["unknown", "unknown"],
]);

/** An organizer's label for one document under one definition. */
export type Label = Definition & { line: number; text: string; expected: State };

export type LabelFile = {
  labels: Label[];
  /** It began as the `labels.csv` of `tib check`, so its labels began as the model's. */
  isCorrectedCopy: boolean;
};

/** Reads a CSV or JSON Lines file with the columns text, inclusion, exclusion and label. */
export async function readLabels(file: string): Promise<Label[]> {
  return (await readLabelFile(file)).labels;
}

/** Given an `implied` definition, a file needs only the columns text and label. */
export async function readLabelFile(file: string, implied?: Definition): Promise<LabelFile> {
  const { rows, columns } = await readTable(file, {
    required: implied ? ["text", "label"] : ["text", "inclusion", "label"],
    optional: ["inclusion", "exclusion", "quotation"],
    aliases: { label: ["state", "expected"], inclusion: ["condition"] },
  });
  const isCorrectedCopy = columns.includes("quotation");
  const given = columns.includes("inclusion") ? undefined : implied;
  const problems: Problem[] = [];
  const labels = rows.flatMap(({ line, cells }) => {
    const report = (place: string, message: string): void =>
      void problems.push({ file, line, place, message });
    const textOf = (column: string): string => {
      const cell = cells.get(column) ?? "";
      if (typeof cell !== "object")
        return isCorrectedCopy ? unguardCell(String(cell)) : String(cell);
      report(column, "must be text");
      return "?";
    };
    // The model gave these rows no label, and the user has not filled one in.
    if (isCorrectedCopy && cells.get("label") === "unreadable") return [];
    return readRow(textOf, report, given).map((label) => ({ line, ...label }));
  });
  // The same item twice would count as twice the evidence.
  const distinct = [...groupBy(labels, itemKey).values()].flatMap(([first, ...repeats]) => {
    for (const { line, expected } of repeats.filter((one) => one.expected !== first?.expected)) {
      const message = `is ${expected}, but line ${first?.line} labels the same text ${first?.expected}`;
      problems.push({ file, line, place: "label", message });
    }
    return first ?? [];
  });
  if (labels.length + problems.length === 0)
    problems.push({ file, message: "has no labelled row" });
  if (problems.length > 0) throw new InputError(problems);
  return { labels: distinct, isCorrectedCopy };
}

/** The requests of the blind pass, each with the labels of its documents. */
export function labelBatches(labels: readonly Label[]): (BlindBatch & { labels: Label[] })[] {
  // A file sorted by label would otherwise show the labels through its order.
  const shuffled = labels
    .map((label) => ({ label, rank: itemKey(label) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ label }) => label);
  const byDefinition = groupBy(shuffled, (one) => digest([one.inclusion, one.exclusion]));
  return [...byDefinition.values()].flatMap(batchDocuments).map((group) => {
    const documents = group.map(({ line, text }) => ({ doc_id: String(line), text }));
    return { ...blindBatch(documents, group.slice(0, 1)), labels: group };
  });
}

function itemKey({ text, inclusion, exclusion }: Label): string {
  return digest([text, inclusion, exclusion]);
}

function readRow(
  textOf: (column: string) => string,
  report: (place: string, message: string) => void,
  given: Definition | undefined,
): Omit<Label, "line">[] {
  const text = textOf("text");
  const { inclusion = textOf("inclusion"), exclusion = textOf("exclusion") } = given ?? {};
  if (isBlank(text)) report("text", "is empty; it must hold the document");
  if (isBlank(inclusion)) report("inclusion", "is empty; it must say what counts as positive");
  const written = textOf("label");
  const expected = SPELLINGS.get(written.trim().toLowerCase());
  if (expected !== undefined) return [{ text, inclusion, exclusion, expected }];
  report("label", `is ${JSON.stringify(written)}; it must be positive, negative or unknown`);
  return [];
}
