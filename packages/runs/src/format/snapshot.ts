import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import {
  type Case,
  digestBytes,
  type Evaluation,
  type Expectation,
  furtherVariants,
  type JsonObject,
  type PlannedStep,
  type Variant,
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
  variants: z.object({ firstId: z.string(), others: z.array(Named) }).optional(),
  /** What the cases refer to by position. */
  shared: z.object({ steps: z.array(Named), expectations: z.array(Named) }),
  casesDigest: z.string(),
});

type Form = Pick<Evaluation, "cases" | "arms">;

type Snapshot = Omit<Evaluation, "cases" | "variants"> & {
  variants?: { firstId: string; others: Omit<Variant, "cases">[] };
  shared: { steps: PlannedStep[]; expectations: Expectation[] };
  casesDigest: string;
};

/** A line of `cases.snapshot.jsonl`. */
const StoredCase = z.looseObject({
  id: z.string(),
  /** A further variant's cases follow the first's, and leave out the columns that they share. */
  variantId: z.string().optional(),
  columns: z.custom<JsonObject>((columns) => typeof columns === "object").optional(),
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
  const stored = asStored(evaluation);
  const { cases, variants, ...settings } = stored;
  const shared: Shared = { steps: new SharedParts(), expectations: new SharedParts() };
  const linesOf = (form: Form, variantId?: string): string[] => {
    const recorded = recordedAnswersOf(form);
    return form.cases.map((one, at) => {
      const isShared =
        variantId !== undefined && isDeepStrictEqual(one.columns, cases[at]?.columns);
      const own = { ...storeCase(one, shared), ...(isShared && { columns: undefined }) };
      return `${JSON.stringify({ ...own, recorded: recorded?.[one.id], variantId })}\n`;
    });
  };
  const caseLines = [
    linesOf(stored),
    ...furtherVariants(stored).map((one) => linesOf(one, one.id)),
  ].flat();
  const others = variants?.others.map(({ cases, arms, ...one }) => ({
    ...one,
    arms: withRecordedAnswers(arms, {}),
  }));
  const hash = createHash("sha256");
  for (const line of caseLines) hash.update(line);
  const snapshot: Snapshot = {
    ...settings,
    arms: withRecordedAnswers(settings.arms, {}),
    ...(variants && others && { variants: { ...variants, others } }),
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
  const { shared: parts, casesDigest, variants, ...settings } = snapshot;
  await requireDigest(files.cases, casesDigest);
  const shared: Shared = {
    steps: new SharedParts(parts.steps),
    expectations: new SharedParts(parts.expectations),
  };
  const read = new Map<string | undefined, { cases: Case[]; answers: RecordedAnswers }>();
  for await (const { text } of readLines(files.cases)) {
    const { recorded, variantId, ...stored } = checkShape(JSON.parse(text), StoredCase, {
      file: files.cases,
    });
    const own = read.get(variantId) ?? { cases: [] as Case[], answers: Object.create(null) };
    read.set(variantId, own);
    own.cases.push(readCase(stored, shared, read.get(undefined)?.cases[own.cases.length]));
    if (recorded) own.answers[stored.id] = recorded;
  }
  const formOf = ({ arms }: Pick<Form, "arms">, variantId?: string): Form => {
    const { cases = [], answers } = read.get(variantId) ?? {};
    return { arms: withRecordedAnswers(arms, { ...answers }), cases };
  };
  const others = variants?.others.map((one) => ({ ...one, ...formOf(one, one.id) }));
  return {
    ...settings,
    ...formOf(settings),
    ...(variants && others && { variants: { ...variants, others } }),
  };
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

function readCase(stored: StoredCase, shared: Shared, first: Case | undefined): Case {
  const {
    columns = first?.columns ?? {},
    steps,
    expectations,
    input,
    reference,
    rubricColumns,
    ...rest
  } = stored;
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
