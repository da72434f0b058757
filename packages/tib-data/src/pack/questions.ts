import {
  columnKey,
  InputError,
  type Problem,
  type ScannedRow,
  scanTable,
  schemaProblems,
} from "@plumbline/io";
import * as z from "zod";
import { TASK_KINDS, TaskId } from "../data/task.js";
import { cellText } from "../raw/cells.js";
import { parseNumber } from "../raw/numbers.js";
import { MAX_FINDINGS } from "../submission/schema.js";

const count = (most = Number.MAX_SAFE_INTEGER): z.ZodType<number> =>
  z.preprocess(
    (text) => parseNumber(String(text), "point"),
    z.int("must be a whole number").min(1).max(most),
  );

/** "Group difference" and "group" both mean `group_difference`. */
const Kind = z.preprocess(
  (text) =>
    TASK_KINDS.find((kind) =>
      [columnKey(kind), kind.split("_")[0]].includes(columnKey(String(text))),
    ),
  z.enum(TASK_KINDS, `must be one of ${TASK_KINDS.join(", ")}`),
);

const Question = z.object({
  question: z.string("must not be empty"),
  kind: Kind,
  task_id: TaskId.optional(),
  fields: z
    .string()
    .transform((text) => text.split(/[,;|]/).flatMap((name) => name.trim() || []))
    .optional(),
  where: z.string().optional(),
  max_findings: count(MAX_FINDINGS).optional(),
  min_population_n: count().optional(),
  min_group_n: count().optional(),
});

export type Question = z.infer<typeof Question> & { task_id: string; line: number };

/** Reads a table with a question on each row. */
export async function readQuestions(
  file: string,
): Promise<{ questions: Question[]; unusedColumns: string[] }> {
  const known: string[] = Question.keyof().options;
  const aliases = {
    task_id: ["id"],
    fields: ["field", "allowed_metadata_fields"],
    where: ["filter"],
  };
  const rows: ScannedRow[] = [];
  const columns = { required: ["question", "kind"], optional: known, aliases };
  const table = await scanTable(file, columns, (row) => void rows.push(row));
  const problems: Problem[] = [];
  if (rows.length === 0) problems.push({ file, message: "holds no question" });

  const questions = new Map<string, Question>();
  for (const [at, { line, cells }] of rows.entries()) {
    const texts = [...cells].map(([name, cell]) => [name, cellText(cell) || undefined]);
    const { data, error } = Question.safeParse(Object.fromEntries(texts));
    if (error) {
      problems.push(...schemaProblems(error, { file, line }));
      continue;
    }
    const id = data.task_id ?? `${data.kind}_${at + 1}`;
    const twin = questions.get(id.toLowerCase());
    if (twin)
      problems.push({ file, line, place: "task_id", message: `is also on line ${twin.line}` });
    questions.set(id.toLowerCase(), { ...data, task_id: id, line });
  }
  if (problems.length > 0) throw new InputError(problems);
  const unusedColumns = table.columns.filter((name) => !known.includes(name));
  return { questions: [...questions.values()], unusedColumns };
}
