import { isCompileFailure } from "@plumbline/contracts";
import { InputError, LockedError } from "@plumbline/io";
import { JudgeConfigError, JudgeFatalError } from "@plumbline/judge-client";
import { ExitCode, UsageError } from "@plumbline/runs";
import { UncommittedChangesError } from "@plumbline/targets";

/** Resuming cannot help: the setting must change, and a changed evaluation needs a new run. */
export function isRefusedSetting(error: unknown): boolean {
  return error instanceof JudgeFatalError && error.kind === "bad-setting";
}

/** The exit code for anything that this package rejects with. */
export function exitCodeOfError(error: unknown): number {
  if (error instanceof InputError)
    return isCompileFailure(error) ? ExitCode.contractRefused : ExitCode.authoring;
  if (error instanceof JudgeConfigError || isRefusedSetting(error)) return ExitCode.authoring;
  const isUsage = [UsageError, UncommittedChangesError, LockedError].some(
    (kind) => error instanceof kind,
  );
  return isUsage ? ExitCode.usage : ExitCode.infrastructure;
}
