import { join } from "node:path";
import { InputError, type Problem, readBytes } from "@plumbline/io";
import { JsonSyntaxError } from "../json/parse.js";
import { parseFlat } from "../json/parse-flat.js";
import { isJsonObject, type Json, type JsonObject } from "../json/value.js";
import { sha256 } from "../json/write.js";
import { isBlank, quoted } from "../text.js";
import { type DataFolder, resolveInside } from "./folder.js";
import { readGzipLines } from "./gzip-lines.js";
import type { Task } from "./task.js";

const MAX_PROBLEMS = 20;

export type Row = JsonObject & { doc_id: string; text: string };

export type Corpus = {
  /** In file order. Everything else names a document by its position here. */
  rows: readonly Row[];
  positions: ReadonlyMap<string, number>;
};

/** Reads a task's corpus, checking its checksum, its row count and that its ids are distinct. */
export async function loadCorpus(data: Pick<DataFolder, "path">, task: Task): Promise<Corpus> {
  const file = join(data.path, task.corpus_path);
  const bytes = await readBytes(await resolveInside(data.path, task.corpus_path), { name: file });
  const actual = sha256(bytes);
  if (actual !== task.corpus_sha256) {
    const message = `has changed since the data was made: it has SHA-256 ${actual}, but task ${quoted(task.task_id)} expects ${task.corpus_sha256}`;
    throw new InputError({ file, message });
  }
  return parseCorpus(bytes, file, task.n_documents);
}

async function parseCorpus(bytes: Buffer, file: string, expectedRows: number): Promise<Corpus> {
  const rows: Row[] = [];
  const positions = new Map<string, number>();
  const problems: Problem[] = [];
  const miscount = (count: string): InputError =>
    new InputError({ file, message: `holds ${count} rows, but n_documents is ${expectedRows}` });

  await readGzipLines(bytes, file, (text, line) => {
    if (isBlank(text)) return;
    const row = parseRow(text);
    // Setting an id that is already there leaves the size as it was.
    if (typeof row !== "string" && positions.set(row.doc_id, rows.length).size > rows.length) {
      if (rows.push(row) > expectedRows) throw miscount(`more than ${expectedRows}`);
      return;
    }
    const message = typeof row === "string" ? row : `repeats the doc_id ${quoted(row.doc_id)}`;
    if (problems.push({ file, line, message }) < MAX_PROBLEMS) return;
    throw new InputError([...problems, { file, message: `was not read beyond line ${line}` }]);
  });
  if (problems.length > 0) throw new InputError(problems);
  if (rows.length < expectedRows) throw miscount(`${rows.length}`);
  return { rows, positions };
}

/** The row, or what is wrong with it. */
function parseRow(text: string): Row | string {
  try {
    const value = parseFlat(text);
    return isRow(value) ? value : 'must be an object with the strings "doc_id" and "text"';
  } catch (error) {
    if (error instanceof JsonSyntaxError) return `is not JSON: ${error.message}`;
    throw error;
  }
}

function isRow(value: Json): value is Row {
  return isJsonObject(value) && typeof value.doc_id === "string" && typeof value.text === "string";
}
