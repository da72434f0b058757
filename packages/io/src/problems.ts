import type { z } from "zod";
import { requireZod4 } from "./zod-version.js";

/** One fault in a user's file: where it is, and what would be valid. */
export type Problem = {
  file: string;
  line?: number;
  /** The place inside the file, such as `registry[0].target`. */
  place?: string;
  /** The ID of the entry at that place, for programs. */
  entryId?: string;
  /** A stable name for the broken rule, which scripts may match. */
  rule?: string;
  message: string;
};

/** A user's input is at fault. Programs print the problems and no stack trace. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly problems: readonly Problem[];

  constructor(problems: Problem | readonly Problem[], options?: ErrorOptions) {
    const all = [problems].flat();
    super(all.map(formatProblem).join("\n"), options);
    this.problems = all;
  }
}

/** Writes a problem as `file:line: [rule] place: message`. */
export function formatProblem({ file, line, place, rule, message }: Problem): string {
  const location = line === undefined ? file : `${file}:${line}`;
  return `${location}: ${rule ? `[${rule}] ` : ""}${place ? `${place}: ` : ""}${message}`;
}

/** Writes a path of keys and indexes as `cases[2].input`. */
export function formatPlace(path: readonly PropertyKey[]): string {
  return path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("")
    .replace(/^\./, "");
}

/** One problem for each issue of a failed parse. */
export function schemaProblems(
  error: z.ZodError,
  source: Pick<Problem, "file" | "line" | "rule">,
): Problem[] {
  return error.issues.map(({ path, message }) => ({
    ...source,
    place: formatPlace(path),
    message,
  }));
}

/** The value as the schema reads it, or an `InputError` with every issue. */
export function checkShape<T>(
  value: unknown,
  schema: z.ZodType<T>,
  source: Pick<Problem, "file" | "line">,
): T {
  requireZod4(schema);
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new InputError(schemaProblems(parsed.error, source));
  return parsed.data;
}

/** The `code` of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
