import type { Terminal, View } from "@plumbline/display";
import { formatProblem, type Problem } from "@plumbline/io";

export type Context = {
  terminal: Terminal;
  signal: AbortSignal;
  operands: string[];
  /** The evaluation's folder or file, as typed. */
  evaluation: string;
  /** A `tea-evaluate` command on the same evaluation, ready to paste. */
  command(...words: string[]): string;
};

/** How a command ended. A `Report` is one, whose files are written too. */
export type Ending = {
  exitCode: number;
  view?: View;
  /** The last line, which scripts read. Left out where stdout is the product, such as a digest. */
  summary?: string;
  directory?: string;
  /** What kept the command from starting a run. */
  faults?: string[];
  json: object;
};

export type Handler<Flags> = (flags: Flags, context: Context) => Promise<Ending>;

/** Never wrapped, since scripts match these lines. */
export function printWarnings(warnings: readonly Problem[], { err }: Terminal): void {
  for (const warning of warnings) err.line(`warning: ${formatProblem(warning)}`);
}
