import type { Terminal } from "@plumbline/display";
import { formatProblem, type Problem } from "@plumbline/io";

/** Never wrapped, since scripts match these lines. */
export function printWarnings(warnings: readonly Problem[], { err }: Terminal): void {
  for (const warning of warnings) err.line(`warning: ${formatProblem(warning)}`);
}
