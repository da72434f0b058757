import { InputError, type Problem, readJson } from "@plumbline/io";
import * as z from "zod";
import { StoredJudge } from "../asking/reviewer.js";
import { AUDIT_RULES_VERSION } from "../gates/caps.js";
import { ORIGINAL_DIGESTS } from "../protocol.js";
import { MAX_SCORE } from "../score/formula.js";
import { TASK_STATUSES } from "../score/record.js";
import { REPORT_VERSION } from "./evaluate.js";

const Score = z.number().min(0).max(MAX_SCORE).nullable();

const StoredReport = z.object({
  report_version: z.literal(REPORT_VERSION).optional(),
  audit_rules_version: z.int().min(1).optional(),
  benchmark_version: z.string().optional(),
  run: z.object({ confined: z.unknown().optional() }).nullish(),
  tasks_sha256: z.string(),
  reference_sha256: z.string(),
  scoring_version: z.string(),
  reviewer_methods: z.array(StoredJudge),
  audit: z
    .object({
      protocol_sha256: z.string(),
      quality_prompt_sha256: z.string().nullable(),
      audit_documents: z.int(),
      served_models: z.array(z.string()),
      calibration: z.object({ passed: z.boolean() }).nullish(),
    })
    .nullish(),
  task_scores: z
    .array(
      z.object({
        task_id: z.string(),
        status: z.enum(TASK_STATUSES),
        quality: Score,
        audited_quality: Score.optional(),
        oversized: z.boolean().optional(),
      }),
    )
    .min(1),
});

const AnyReport = z.looseObject({
  task_scores: z.array(z.unknown(), "is missing; give a JSON report of `tib evaluate`"),
});

export type LoadedReport = z.infer<typeof StoredReport> & { file: string };

/** A report that `tib evaluate` would score otherwise today. */
export type OutdatedReport = {
  file: string;
  /** Null for a report of the original program, which has no audited quality. */
  audit_rules_version: number | null;
};

/** What some reports say of the judge that they share. */
export type JudgeHistory = {
  failed_calibration: boolean;
  /** More than one means that the same model name did not always get the same model. */
  served_models: string[];
};

/** Reads reports that can be compared. Every unreadable or mismatched one is named at once. */
export async function loadReports(files: readonly string[]): Promise<LoadedReport[]> {
  const reports: LoadedReport[] = [];
  const problems: Problem[] = [];
  for (const file of files) {
    try {
      reports.push({ ...(await readJson(file, AnyReport.pipe(StoredReport))), file });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
    }
  }
  problems.push(...mismatches(reports));
  if (problems.length > 0) throw new InputError(problems);
  return reports;
}

export function isAudited(report: LoadedReport): boolean {
  return report.report_version !== undefined;
}

/** Those of `some` that were scored under older rules than this program's, or than one of `all`. */
export function outdatedReports(
  some: readonly LoadedReport[],
  all: readonly LoadedReport[] = some,
): OutdatedReport[] {
  const latest = Math.max(AUDIT_RULES_VERSION, ...all.map((one) => one.audit_rules_version ?? 0));
  return some
    .map((one) => ({
      file: one.file,
      audit_rules_version: isAudited(one) ? (one.audit_rules_version ?? 1) : null,
    }))
    .filter(({ audit_rules_version: version }) => (version ?? 0) < latest);
}

export function judgeHistory(reports: readonly LoadedReport[]): JudgeHistory {
  return {
    failed_calibration: reports.some(({ audit }) => audit?.calibration?.passed === false),
    served_models: [...new Set(reports.flatMap(({ audit }) => audit?.served_models ?? []))],
  };
}

/** What must be the same in reports to be compared. A report without reviews has no judge. */
function termsOf(report: LoadedReport): Record<string, unknown> {
  const {
    audit,
    reviewer_methods: [judge],
  } = report;
  const isOriginal = report.report_version === undefined && judge !== undefined;
  return {
    tasks_sha256: report.tasks_sha256,
    reference_sha256: report.reference_sha256,
    scoring_version: report.scoring_version,
    reviewer_methods: judge,
    "audit.protocol_sha256": isOriginal ? ORIGINAL_DIGESTS.protocol : audit?.protocol_sha256,
    "audit.quality_prompt_sha256": isOriginal
      ? ORIGINAL_DIGESTS.qualityPrompt
      : audit?.quality_prompt_sha256,
    "audit.audit_documents": audit?.audit_documents,
  };
}

function mismatches(reports: readonly LoadedReport[]): Problem[] {
  const firsts = new Map<string, { file: string; value: unknown }>();
  return reports.flatMap((report) =>
    Object.entries(termsOf(report)).flatMap(([place, value]): Problem[] => {
      if (value === undefined) return [];
      const first = firsts.get(place) ?? { file: report.file, value };
      firsts.set(place, first);
      const message = `is ${value}, but ${first.file} has ${first.value}; only reports on the same tasks, under the same judge and protocol, can be compared`;
      return value === first.value ? [] : [{ file: report.file, place, message }];
    }),
  );
}
