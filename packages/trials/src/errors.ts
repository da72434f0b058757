import { JudgeFatalError } from "@plumbline/judge-client";

/** The request cannot be met as it stands: no such run, an unknown case, a changed project. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

/** Resuming cannot help: the setting must change, and a changed evaluation needs a new run. */
export function isRefusedSetting(error: unknown): boolean {
  return error instanceof JudgeFatalError && error.kind === "bad-setting";
}
