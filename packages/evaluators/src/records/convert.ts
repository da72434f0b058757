import type { Case, Criterion, Grade, Judgment, SealedRunRecord } from "@plumbline/contracts";
import { graded, unscored } from "../criteria.js";

type SealedJudgment = Pick<
  SealedRunRecord,
  "oracleDispositions" | "findings" | "judgeResults" | "evaluatorRecommendation"
>;

export function unsealJudgment(record: SealedJudgment, criteria: Criterion[]): Judgment {
  const gradeOf = (criterion: Criterion): Grade => {
    const { score, note } =
      record.judgeResults.find(
        (one) => one.rubricId === criterion.rubricId && one.criterionId === criterion.criterionId,
      ) ?? {};
    return typeof score === "number"
      ? graded(criterion, score, note ?? "")
      : unscored(note ?? "the record holds no score");
  };
  return {
    dispositions: record.oracleDispositions.map(({ oracleId, note, ...rest }) => ({
      expectationId: oracleId,
      ...rest,
      ...(note && { note }),
    })),
    findings: record.findings
      .filter((finding) => finding.findingType === "defect")
      .map(({ oracleId, summary, confidence, observationIds, severity, quotedEvidence }) => ({
        expectationId: oracleId,
        summary,
        confidence,
        observationIds,
        severity,
        quotes: quotedEvidence.map(({ artifactId, ...rest }) => ({
          ...rest,
          ...(artifactId && { artifactId }),
        })),
      })),
    grades: Object.fromEntries(criteria.map((criterion) => [criterion.key, gradeOf(criterion)])),
    recommendation: record.evaluatorRecommendation,
  };
}

export function sealJudgment(
  { dispositions, findings, grades, recommendation }: Judgment,
  about: { probeId: string; case: Case; criteria: Criterion[] },
): SealedJudgment {
  return {
    oracleDispositions: dispositions.map(
      ({ expectationId, disposition, note = null, ...rest }) => ({
        oracleId: expectationId,
        disposition: disposition === "unscored" ? "not-attempted" : disposition,
        ...rest,
        note,
      }),
    ),
    findings: findings.map(({ expectationId, quotes, severity, ...rest }, position) => {
      const expectation = about.case.expectations.find(({ id }) => id === expectationId);
      return {
        findingType: "defect",
        findingId: `F-${String(position + 1).padStart(3, "0")}`,
        probeId: about.probeId,
        oracleId: expectationId,
        behaviorId: expectation?.behaviorIds[0] ?? null,
        severity: severity ?? expectation?.severity ?? "material",
        ...rest,
        quotedEvidence: quotes.map(({ artifactId = null, ...quote }) => ({ ...quote, artifactId })),
      };
    }),
    judgeResults: about.criteria.flatMap(({ key, rubricId, criterionId }) => {
      const grade = Object.hasOwn(grades, key) ? grades[key] : undefined;
      if (!grade) return [];
      const [score, note] =
        grade.status === "graded" ? [grade.level, grade.note] : [null, grade.problem];
      return { rubricId, criterionId, score, note };
    }),
    evaluatorRecommendation: recommendation ?? (findings.length > 0 ? "FAIL" : "PASS"),
  };
}
