import type { PreflightResult } from "@plumbline/eval-quality";
import type { BaselineComparison } from "./baseline/compare.js";
import type { Run } from "./run/stored-run.js";

/** What `tea-evaluate` exits with, and what `ci.json` records for each check. */
export const ExitCode = {
  ok: 0,
  /** The target fails, or has regressed. */
  failed: 2,
  /** The preflight failed, or the evidence cannot be trusted. */
  invalid: 3,
  contractRefused: 4,
  authoring: 10,
  /** The evaluation falls short: its judge, or its catch of planted defects. */
  weak: 11,
  infrastructure: 12,
  replayDiffers: 13,
  usage: 64,
} as const;

type PreflightFault = { kind: PreflightResult["kind"]; exitCode: number; summary: string };

/** A cause comes before what it causes: on a target that already fails, a witness fires too. */
const PREFLIGHT_FAULTS: readonly PreflightFault[] = [
  {
    kind: "clean-target-passes",
    exitCode: ExitCode.weak,
    summary: "the clean target fails an oracle",
  },
  { kind: "trials-scored", exitCode: ExitCode.invalid, summary: "a trial could not be scored" },
  {
    kind: "seeded-faults-scoped",
    exitCode: ExitCode.invalid,
    summary: "a defect's witness cannot tell it from the clean target",
  },
  { kind: "defect-caught", exitCode: ExitCode.weak, summary: "no oracle catches a planted defect" },
  {
    kind: "seeded-fault-fired",
    exitCode: ExitCode.weak,
    summary: "a planted defect does not show as its witness says",
  },
];

/** What `preflight` ends on, where the target can be measured but a probe is at fault. */
export function preflightFault(verdict: Run["preflight"]): PreflightFault | undefined {
  if (!verdict?.passed) return undefined;
  const failed = verdict.checks.filter(({ outcome }) => outcome === "failed");
  return PREFLIGHT_FAULTS.find(({ kind }) => failed.some((check) => check.kind === kind));
}

/** The code with which `tea-evaluate run` would exit. */
export function exitCodeOfRun({ manifest, score, preflight }: Run): number {
  const { outcome, stage, command } = manifest;
  if (outcome?.status === "stopped")
    return stage === "preflight" ? ExitCode.invalid : ExitCode.weak;
  if (outcome?.status !== "finished") return ExitCode.infrastructure;
  if (command === "preflight") return preflightFault(preflight)?.exitCode ?? ExitCode.ok;
  if (score?.verdict === "Invalid") return ExitCode.invalid;
  if (score?.verdict === "FAIL") return ExitCode.failed;
  return score?.weaknesses.length ? ExitCode.weak : ExitCode.ok;
}

/** 2 for a regression, 10 for a comparison that is refused or may hide one, else 0. */
export function exitCodeOfComparison(comparison: BaselineComparison): number {
  if (comparison.status === "refused") return ExitCode.authoring;
  if (comparison.status === "first-run") return ExitCode.ok;
  if (comparison.regressions.length > 0) return ExitCode.failed;
  return comparison.undecided.length > 0 ? ExitCode.authoring : ExitCode.ok;
}
