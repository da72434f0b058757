import { InputError } from "@plumbline/io";
import type { Task } from "../data/task.js";
import { type Verification, verifyData } from "../data/verify.js";
import { writeFreshFolder } from "../fresh-folder.js";
import { fileForm, sha256 } from "../json/write.js";
import type { LongCall } from "../progress.js";
import { type ColumnOptions, type Documents, readDocuments } from "../raw/documents.js";
import { YEAR } from "../raw/names.js";
import { AXES, MIN_ARM_ROWS } from "../submission/robustness.js";
import { quoted } from "../text.js";
import { corpusMaker } from "./corpus-file.js";
import { AXIS_FIELDS, fieldsToRead, type Plan, planTask } from "./plan.js";
import { type Question, readQuestions } from "./questions.js";

const PACK_FORMAT = 1;
const MAX_FINDINGS_BY_DEFAULT = 3;

export type PackOptions = ColumnOptions &
  LongCall & {
    /** A table with a document on each row. */
    corpus: string;
    /** A table with a question on each row. */
    questions: string;
    output: string;
    /** The data set's name, which reports show as its version and its tasks' source. */
    name: string;
  };

export type Pack = {
  verification: Verification;
  documents: number;
  tasks: Task[];
  /** The column that each field came from. */
  origins: Record<string, string>;
  /** By task, what its rows hold besides `doc_id` and `text`. The judge is sent whole rows. */
  kept: Record<string, string[]>;
  notes: string[];
};

/** Makes a verified data folder of a user's own corpus and questions. */
export async function packData(options: PackOptions): Promise<Pack> {
  const { documents, plans, notes } = await readInputs(options);
  const corpusOf = await corpusMaker(documents, plans, options.corpus);

  const files = new Map<string, Buffer>();
  const corpusPaths = new Map<string, string>();
  const tasks = plans.map((plan) => {
    options.signal?.throwIfAborted();
    // Tasks on the same documents and fields share one file.
    const key = [plan.kept, plan.positions].join(";");
    const path = corpusPaths.get(key) ?? `corpora/${plan.question.task_id}.jsonl.gz`;
    const bytes = files.get(path) ?? corpusOf(plan);
    corpusPaths.set(key, path);
    files.set(path, bytes);
    return taskOf(plan, options.name, { corpus_path: path, corpus_sha256: sha256(bytes) });
  });
  const add = (name: string, value: object): unknown =>
    files.set(name, Buffer.from(fileForm(value)));
  add("tasks.json", tasks);
  add("release.json", { version: options.name, pack_format: PACK_FORMAT, tasks: tasks.length });
  const listing = [...files].map(([name, bytes]) => [
    name,
    { sha256: sha256(bytes), bytes: bytes.length },
  ]);
  add("manifest.json", { files: Object.fromEntries(listing) });
  await writeFreshFolder(
    options.output,
    [...files].map(([name, bytes]) => [name, () => bytes]),
  );

  const kept = new Set(plans.flatMap((plan) => plan.kept));
  const { idColumn, textColumn, origins } = documents;
  return {
    verification: await verifyData(options.output, options),
    documents: documents.size,
    tasks,
    origins: {
      ...(idColumn && { doc_id: idColumn }),
      text: textColumn,
      ...Object.fromEntries([...origins].filter(([field]) => kept.has(field))),
    },
    kept: Object.fromEntries(plans.map((plan) => [plan.question.task_id, plan.kept])),
    notes: [...notes, ...fieldNotes(documents, kept)],
  };
}

async function readInputs(
  options: PackOptions,
): Promise<{ documents: Documents; plans: Plan[]; notes: string[] }> {
  const asked = await readQuestions(options.questions).catch(inputError);
  // The corpus is read even so, for its faults to be listed with those of the questions.
  const questions = asked instanceof InputError ? [] : asked.questions;
  const documents = await readCorpus(options, questions).catch(inputError);
  if (documents instanceof InputError || asked instanceof InputError) {
    throw new InputError(
      [documents, asked].flatMap((one) => (one instanceof InputError ? one.problems : [])),
    );
  }
  const results = questions.map((question) => planTask(question, documents));
  const problems = results.flatMap((result, at) =>
    Array.isArray(result)
      ? result.map((fault) => ({ file: options.questions, line: questions[at]?.line, ...fault }))
      : [],
  );
  if (problems.length > 0) throw new InputError(problems);
  const plans = results.flatMap((result) => (Array.isArray(result) ? [] : result));
  const unused = asked.unusedColumns.map(
    (name) => `the questions' column ${quoted(name)} is not used`,
  );
  const notes = new Set([...documents.notes(), ...plans.flatMap((plan) => plan.notes), ...unused]);
  return { documents, plans, notes: [...notes] };
}

async function readCorpus(options: PackOptions, questions: Question[]): Promise<Documents> {
  const wanted = questions.every(({ fields }) => fields !== undefined)
    ? [...AXIS_FIELDS, ...questions.flatMap(({ fields = [], where = "" }) => [...fields, where])]
    : undefined;
  const documents = await readDocuments(options.corpus, options, wanted);
  documents.check(fieldsToRead(questions, documents));
  return documents;
}

function inputError(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}

function fieldNotes({ origins, suggestions }: Documents, kept: ReadonlySet<string>): string[] {
  const isEntity = (column: string): boolean => column === origins.get("entity_id");
  const dropped = [...origins]
    .filter(([field, column]) => field !== YEAR && !kept.has(field) && !isEntity(column))
    .map(([field]) => field);
  return [
    suggestions.date && `documents have no date; to compare periods, give ${suggestions.date}`,
    dropped.length > 0 &&
      `left out, as no task uses them (list one under a question's fields to keep it): ${dropped.join(", ")}`,
  ].filter((note) => typeof note === "string");
}

function taskOf(
  plan: Plan,
  source: string,
  corpus: Pick<Task, "corpus_path" | "corpus_sha256">,
): Task {
  const { task_id, kind, question, max_findings = MAX_FINDINGS_BY_DEFAULT } = plan.question;
  const protocol = {
    discovery_mode: "agent_selected",
    robustness_protocol: { axes: AXES, min_known_per_arm: MIN_ARM_ROWS },
  };
  return {
    task_id,
    source,
    kind,
    question,
    difficulty: "discovery",
    max_findings,
    allowed_metadata_fields: plan.fields,
    min_population_n: plan.minPopulation,
    min_group_n: plan.minGroup,
    n_documents: plan.positions.length,
    ...corpus,
    ...protocol,
  };
}
