import type { InputError, Problem } from "@plumbline/io";

/** A problem whose file is not yet known. */
export type Fault = { rule: string; place?: string; message: string };
export type Faults = Iterable<Fault>;

export function fault(rule: string, place: string, message: string): Fault {
  return place ? { rule, place, message } : { rule, message };
}

/**
 * A problem in held-out material: its file, line and rule, and none of its text. Its own place may
 * hold a key that the author chose, so the caller gives as much of `place` as is safe to show.
 */
export function unquoted({ file, line, rule = "schema" }: Problem, place?: string): Problem {
  return { file, line, ...fault(rule, place ?? "", unquotedMessage(rule)) };
}

export function unquotedMessage(rule: string): string {
  return `breaks the rule "${rule}"; held-out content is never quoted, so open the file`;
}

const COMPILE_RULES: ReadonlySet<string | undefined> = new Set([
  "binding-cycle",
  "direction-check-misaligned",
  "duplicate-operation-signature",
  "duplicate-step-identifier",
  "malformed-operator-expression",
  "nested-temporal-clause",
  "oracle-missing-channel",
  "quantifier-over-non-collection",
  "rubric-evidence-unreachable",
  "rubric-unanchored",
  "undeclared-mandatory-input",
  "unlisted-oracle",
  "unreachable-check-evidence",
  "unresolved-artifact-reference",
  "unresolved-oracle-reference",
  "unresolved-reference-set",
  "unresolved-step-reference",
  "waiver-incomplete",
]);

/** Whether the files are all well formed and only the contract's logic is at fault. */
export function isCompileFailure({ problems }: InputError): boolean {
  return problems.every(({ rule }) => COMPILE_RULES.has(rule));
}

/** Each value that occurs more than once. */
export function repeated<T>(values: Iterable<T>): T[] {
  const seen = new Set<T>();
  const again = new Set<T>();
  for (const value of values) (seen.has(value) ? again : seen).add(value);
  return [...again];
}

export function sameMembers<T>(left: Iterable<T>, right: Iterable<T>): boolean {
  const [a, b] = [new Set(left), new Set(right)];
  return a.size === b.size && [...a].every((value) => b.has(value));
}

export function listed(values: Iterable<string | number>): string {
  return [...new Set(values)].join(", ") || "none";
}

/** Says that `name` is unknown, and what is known. */
export function notAmong(
  name: string | number,
  what: string,
  known: Iterable<string | number>,
): string {
  return `${JSON.stringify(name)} is not among ${what} (${listed(known)})`;
}

/** A record's own entry: users may well name something `constructor`. */
export function own<T>(record: Record<string, T> | null | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
