import {
  type Case,
  type CheckExpectation,
  type Criterion,
  type Disposition,
  type Finding,
  type Grade,
  type Judgment,
  type KeyMapping,
  keyOfCheck,
} from "@plumbline/contracts";
import { graded, unscored } from "../criteria.js";
import type { Row, Rows } from "./schema.js";

export function keyOfCriterion(mapping: KeyMapping, { key }: Criterion): string | undefined {
  return Object.entries(mapping).find(
    ([, binding]) => binding.kind === "criterion" && binding.criterionKey === key,
  )?.[0];
}

/** The case's checks that the evaluator answers for. */
export function mappedChecks(mapping: KeyMapping, { expectations }: Case): CheckExpectation[] {
  return expectations
    .filter((expectation) => expectation.kind === "check")
    .filter(({ id }) => keyOfCheck(mapping, id) !== undefined);
}

/** Turns an evaluator's rows into a judgment. Its quotations are checked when the run is scored. */
export function judgmentOf(
  mapping: KeyMapping,
  { expectations }: Case,
  criteria: readonly Criterion[],
  answer: Rows,
): Judgment {
  const checks = expectations
    .filter(({ kind }) => kind === "check")
    .map(({ id }) => ({ id, row: rowFor(answer, keyOfCheck(mapping, id)) }));
  const findings = checks.flatMap(({ id, row }) => findingOf(id, row));
  return {
    dispositions: checks.map(({ id, row }) => dispositionOf(id, row)),
    findings,
    grades: Object.fromEntries(criteria.map((one) => [one.key, gradeOf(mapping, one, answer)])),
    recommendation: answer.recommendation ?? (findings.length > 0 ? "FAIL" : "PASS"),
  };
}

function gradeOf(mapping: KeyMapping, criterion: Criterion, answer: Rows): Grade {
  const key = keyOfCriterion(mapping, criterion);
  const row = rowFor(answer, key);
  return typeof row?.score === "number"
    ? graded(criterion, row.score, row.comment ?? "")
    : unscored(`the evaluator gave no row for the key ${key}`);
}

function rowFor({ rows }: Rows, key: string | undefined): Row | undefined {
  return rows.find((row) => row.key === key);
}

function dispositionOf(expectationId: string, row: Row | undefined): Disposition {
  if (!row) return { expectationId, disposition: "not-attempted", observationIds: [] };
  const disposition = row.outcome === "pass" ? "held" : "violated";
  const { observationIds, comment } = row;
  return { expectationId, disposition, observationIds, ...(comment && { note: comment }) };
}

function findingOf(expectationId: string, row: Row | undefined): Finding[] {
  if (row?.outcome !== "fail" || !row.quote || !row.quoteChannel) return [];
  const { quote, quoteChannel: channel, artifactId, observationIds } = row;
  const quotes = [{ quote, channel, ...(artifactId && { artifactId }) }];
  const summary = row.comment ?? "";
  return [{ expectationId, summary, confidence: row.confidence ?? 0, observationIds, quotes }];
}
