import * as z from "zod";
import { type Faults, fault, listed, notAmong, repeated, sameMembers } from "../faults.js";
import type { Folder } from "../folder.js";
import type { Criterion, Expectation, KeyMapping } from "../model/index.js";
import type { EvaluatorBlock } from "./schema.js";

export const MAPPING_FILE = "evaluator/mapping.json";

export const MappingKey = z
  .string()
  .regex(/^[A-Za-z0-9][\w.:-]{0,127}$/, "must be up to 128 letters, digits and _ . : -");

export const OracleBinding = z.strictObject({
  oracleId: z.string(),
  behaviorId: z.string().optional(),
});

export const CriterionBinding = z.strictObject({
  rubricId: z.string(),
  criterionId: z.string(),
  levels: z.array(z.int()).optional(),
});

const KeyBinding = z.union([OracleBinding, CriterionBinding], {
  error: "must be {oracleId, behaviorId?} or {rubricId, criterionId, levels?}",
});

export const MappingFile = z.strictObject({
  schemaVersion: z.literal(1).optional(),
  keys: z
    .record(MappingKey, KeyBinding)
    .refine((keys) => Object.keys(keys).length > 0, "needs at least one key"),
});

export type MappingRow = z.infer<typeof KeyBinding> & { key: string };

/** What an evaluator's keys can be tied to. */
export type Judged = { expectations: Expectation[]; criteria: Criterion[] };

export function needsMapping({ kind }: EvaluatorBlock): boolean {
  return kind === "command" || kind === "sealed-brief-agent";
}

export async function readMapping(folder: Folder): Promise<MappingRow[] | undefined> {
  const file = await folder.read(MAPPING_FILE, MappingFile, "evaluator");
  return file && Object.entries(file.keys).map(([key, binding]) => ({ key, ...binding }));
}

export function* mappingFaults(rows: MappingRow[], judged: Judged): Faults {
  for (const row of rows) {
    const problem = "oracleId" in row ? oracleProblem(row, judged) : criterionProblem(row, judged);
    if (problem) yield fault("evaluator", `keys.${row.key}`, problem);
  }
  const bound = rows.map((row) => ("oracleId" in row ? row.oracleId : pairOf(row)));
  for (const name of repeated(bound)) yield fault("evaluator", "keys", `${name} is bound twice`);
  for (const name of judged.criteria.map(pairOf).filter((pair) => !bound.includes(pair))) {
    yield fault("evaluator", "keys", `no key is bound to the criterion ${name}`);
  }
}

export function toKeyMapping(rows: MappingRow[], { expectations, criteria }: Judged): KeyMapping {
  const entries = rows.map((row): [string, KeyMapping[string]] => {
    if ("oracleId" in row) {
      const expectation = expectations.find(({ id }) => id === row.oracleId);
      const behaviorId = row.behaviorId ?? expectation?.behaviorIds[0];
      return [row.key, { kind: "check", expectationId: row.oracleId, behaviorId }];
    }
    const criterion = criteria.find((candidate) => pairOf(candidate) === pairOf(row));
    return [row.key, { kind: "criterion", criterionKey: criterion?.key ?? pairOf(row) }];
  });
  return Object.fromEntries(entries);
}

function oracleProblem(row: z.infer<typeof OracleBinding>, judged: Judged): string | undefined {
  const checks = judged.expectations.filter(({ kind }) => kind === "check");
  const check = checks.find(({ id }) => id === row.oracleId);
  if (!check)
    return `oracleId "${row.oracleId}" names nothing in the evaluation; give an oracle's ID, or the id of a check under expect`;
  if (row.behaviorId === undefined || check.behaviorIds.includes(row.behaviorId)) return undefined;
  return notAmong(row.behaviorId, `the behaviors that list ${check.id}`, check.behaviorIds);
}

function criterionProblem(
  row: z.infer<typeof CriterionBinding>,
  { criteria }: Judged,
): string | undefined {
  const criterion = criteria.find((candidate) => pairOf(candidate) === pairOf(row));
  if (!criterion) return notAmong(pairOf(row), "the criteria", criteria.map(pairOf));
  const levels = criterion.levels.map(({ level }) => level);
  if (!row.levels || sameMembers(row.levels, levels)) return undefined;
  return `levels must be those of the rubric: ${listed(levels)}`;
}

/** A criterion's name in the long form, such as `R-001/RC-001`. */
export function pairOf(named: { rubricId: string; criterionId: string }): string {
  return `${named.rubricId}/${named.criterionId}`;
}
