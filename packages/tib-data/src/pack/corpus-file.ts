import { gzipSync } from "node:zlib";
import { sumBy } from "@plumbline/helpers";
import { InputError } from "@plumbline/io";
import { MAX_CORPUS_BYTES, MAX_LINE_BYTES } from "../data/gzip-lines.js";
import type { Documents } from "../raw/documents.js";
import { valueAt } from "../raw/field.js";
import { quoted } from "../text.js";
import type { Plan } from "./plan.js";

/** Reads the texts that any task has, once, and gives what makes a task's gzipped JSON Lines. */
export async function corpusMaker(
  documents: Documents,
  plans: readonly Plan[],
  file: string,
): Promise<(plan: Plan) => Buffer> {
  const tooLarge = ({ question }: Plan): InputError => {
    const message = `makes a corpus over the limit of ${MAX_CORPUS_BYTES / 2 ** 20} MiB for the task ${quoted(question.task_id)}; narrow it with where`;
    return new InputError({ file, message });
  };
  const texts = new Map<number, string | undefined>();
  for (const plan of plans) {
    const length = sumBy(plan.positions, (at) => documents.lengths[at] ?? 0);
    if (length > MAX_CORPUS_BYTES) throw tooLarge(plan);
    for (const position of plan.positions) texts.set(position, undefined);
  }
  const wanted = [...texts.keys()];
  const read = await documents.texts(wanted);
  for (const [at, position] of wanted.entries()) texts.set(position, read[at]);

  return (plan) => {
    const columns = plan.kept.map(documents.column);
    const lines = Array.from(plan.positions, (position) => {
      const values = columns.map((column) => [column.name, valueAt(column, position)]);
      const id = documents.id(position);
      const row = { doc_id: id, text: texts.get(position), ...Object.fromEntries(values) };
      const line = Buffer.from(`${JSON.stringify(row, wellFormed)}\n`);
      if (line.length <= MAX_LINE_BYTES) return line;
      const message = `document ${quoted(id)} passes the limit of ${MAX_LINE_BYTES / 2 ** 20} MiB`;
      throw new InputError({ file, message });
    });
    const content = Buffer.concat(lines);
    if (content.length > MAX_CORPUS_BYTES) throw tooLarge(plan);
    return gzipSync(content);
  };
}

/** Half an emoji is not valid UTF-8. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}
