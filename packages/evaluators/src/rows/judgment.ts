import type {
  Case,
  CheckExpectation,
  Criterion,
  Disposition,
  Evaluation,
  Finding,
  Grade,
  Judgment,
  KeyMapping,
} from "@plumbline/contracts";
import { selectSteps } from "@plumbline/eval-quality";
import { criteriaOf, graded, unscored } from "../criteria.js";
import { judgeChecks } from "../deterministic/checks.js";
import type { TrialToJudge } from "../evaluator.js";
import type { Row, Rows } from "./schema.js";

export function keyOfCheck(mapping: KeyMapping, id: string): string | undefined {
  return Object.entries(mapping).find(
    ([, binding]) => binding.kind === "check" && binding.expectationId === id,
  )?.[0];
}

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

/** Turns an evaluator's rows into a trial's judgment. The scorer checks its quotations. */
export function judgmentOf(
  evaluation: Evaluation,
  mapping: KeyMapping,
  trial: Pick<TrialToJudge, "case" | "observations" | "unredacted">,
  answer: Rows,
): Judgment {
  const checks = trial.case.expectations.filter((expectation) => expectation.kind === "check");
  const mapped = mappedChecks(mapping, trial.case);
  // A short-form `expect` holds whatever the evaluator; a contract's oracle is the evaluator's to judge.
  const ours = evaluation.form === "short" ? checks.filter((one) => !mapped.includes(one)) : [];
  const selection = selectSteps(evaluation, trial.case.steps, trial.observations);
  const resolved = judgeChecks(ours, selection, trial.unredacted);
  const theirs = checks
    .filter((check) => !ours.includes(check))
    .map(({ id }) => ({ id, row: rowFor(answer, keyOfCheck(mapping, id)) }));
  const findings = [...resolved.findings, ...theirs.flatMap(({ id, row }) => findingOf(id, row))];
  return {
    dispositions: [
      ...resolved.dispositions,
      ...theirs.map(({ id, row }) => dispositionOf(id, row)),
    ],
    findings,
    grades: Object.fromEntries(
      criteriaOf(evaluation, trial.case).map((one) => [one.key, gradeOf(mapping, one, answer)]),
    ),
    recommendation: answer.recommendation ?? (findings.length > 0 ? "FAIL" : "PASS"),
  };
}

export function gradeOf(mapping: KeyMapping, criterion: Criterion, answer: Rows): Grade {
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
