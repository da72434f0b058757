import { createHash } from "node:crypto";
import {
  type Case,
  digestBytes,
  type Evaluation,
  type Expectation,
  type JsonObject,
  type PlannedStep,
} from "@plumbline/contracts";
import { checkShape, readLines } from "@plumbline/io";
import * as z from "zod";
import { asWritten, requireDigest } from "./format.js";
import {
  asStored,
  mapValues,
  type RecordedAnswers,
  recordedAnswersOf,
  withRecordedAnswers,
} from "./recorded-answers.js";
import { PartReference, readValue, SharedParts, StoredValue, storeValue } from "./shared-parts.js";

const Named = z.looseObject({ id: z.string() });

/** `evaluation.snapshot.json`: all but the cases. Its digest vouches for what is left open here. */
const StoredEvaluation = z.looseObject({
  id: z.string(),
  partition: z.enum(["development", "held-out", "both"]),
  trials: z.int(),
  minimumPassRate: z.number(),
  targets: z.array(z.looseObject({ kind: z.string() })),
  arms: z.array(Named.extend({ source: z.looseObject({ kind: z.string() }) })),
  defects: z.array(Named.extend({ armId: z.string() })),
  criteria: z.array(z.looseObject({ key: z.string(), passLevel: z.int() })),
  /** What the cases refer to by position. */
  shared: z.object({ steps: z.array(Named), expectations: z.array(Named) }),
  casesDigest: z.string(),
});

type Snapshot = Omit<Evaluation, "cases"> & {
  shared: { steps: PlannedStep[]; expectations: Expectation[] };
  casesDigest: string;
};

/** A line of `cases.snapshot.jsonl`. */
const StoredCase = z.looseObject({
  id: z.string(),
  columns: z.custom<JsonObject>((columns) => typeof columns === "object"),
  steps: z.array(PartReference),
  expectations: z.array(PartReference),
  input: StoredValue.optional(),
  reference: StoredValue.optional(),
  rubricColumns: z.record(z.string(), StoredValue).optional(),
  /** The digest of each step's recorded output. */
  recorded: z.record(z.string(), z.object({ digest: z.string().optional() })).optional(),
});
type StoredCase = z.infer<typeof StoredCase>;

type Shared = { steps: SharedParts<PlannedStep>; expectations: SharedParts<Expectation> };

/** The texts of an evaluation's two files. The first holds the digest of the second. */
export function snapshotOf(evaluation: Evaluation): { text: string; caseLines: string[] } {
  const { cases, ...settings } = asStored(evaluation);
  const shared: Shared = { steps: new SharedParts(), expectations: new SharedParts() };
  const recorded = recordedAnswersOf(settings);
  const caseLines = cases.map(
    (one) => `${JSON.stringify({ ...storeCase(one, shared), recorded: recorded?.[one.id] })}\n`,
  );
  const hash = createHash("sha256");
  for (const line of caseLines) hash.update(line);
  const snapshot: Snapshot = {
    ...settings,
    arms: withRecordedAnswers(settings.arms, {}),
    shared: { steps: shared.steps.parts, expectations: shared.expectations.parts },
    casesDigest: `sha256:${hash.digest("hex")}`,
  };
  return { text: JSON.stringify(snapshot), caseLines };
}

export function digestEvaluation(evaluation: Evaluation): string {
  return digestBytes(snapshotOf(evaluation).text);
}

export async function readSnapshot(
  written: unknown,
  files: { evaluation: string; cases: string },
): Promise<Evaluation> {
  const snapshot = asWritten<Snapshot>(written, StoredEvaluation, files.evaluation);
  const { shared: parts, casesDigest, ...settings } = snapshot;
  await requireDigest(files.cases, casesDigest);
  const shared: Shared = {
    steps: new SharedParts(parts.steps),
    expectations: new SharedParts(parts.expectations),
  };
  const cases: Case[] = [];
  const answers: [string, RecordedAnswers[string]][] = [];
  for await (const { text } of readLines(files.cases)) {
    const { recorded, ...stored } = checkShape(JSON.parse(text), StoredCase, { file: files.cases });
    cases.push(readCase(stored, shared));
    if (recorded) answers.push([stored.id, recorded]);
  }
  const arms = withRecordedAnswers(settings.arms, Object.fromEntries(answers));
  return { ...settings, arms, cases };
}

function storeCase(testCase: Case, shared: Shared): StoredCase {
  const { columns, steps, expectations, input, reference, rubricColumns } = testCase;
  return {
    ...testCase,
    steps: steps.map((step) => shared.steps.refer(step, columns)),
    expectations: expectations.map((one) => shared.expectations.refer(one, columns)),
    input: input === undefined ? undefined : storeValue(input, columns),
    reference: reference && storeValue(reference, columns),
    rubricColumns: rubricColumns && mapValues(rubricColumns, (text) => storeValue(text, columns)),
  };
}

function readCase(stored: StoredCase, shared: Shared): Case {
  const { columns, steps, expectations, input, reference, rubricColumns, ...rest } = stored;
  const textOf = (value: StoredValue): string => String(readValue(value, columns));
  return {
    ...rest,
    columns,
    steps: steps.map((step) => shared.steps.resolve(step, columns)),
    expectations: expectations.map((one) => shared.expectations.resolve(one, columns)),
    ...(input !== undefined && { input: readValue(input, columns) }),
    ...(reference !== undefined && { reference: textOf(reference) }),
    ...(rubricColumns && { rubricColumns: mapValues(rubricColumns, textOf) }),
  };
}
