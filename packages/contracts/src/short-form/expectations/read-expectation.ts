import type { z } from "zod";
import { type Check, parseEvidencePointer, pointersOf } from "../../model/index.js";
import { checkFaults } from "../../schemas/check-rules.js";
import type { Entry } from "../entry.js";
import { suggest } from "../nearest.js";
import { ExpectationSchema } from "../schema.js";
import { CALL, type Subject } from "../targets/subject.js";
import type { Operator } from "./checks.js";
import { PATH_FORM, toPointer } from "./json-path.js";

type Spec = z.infer<typeof ExpectationSchema>;

export type Comparisons = {
  kind: "comparisons";
  parts: { operator: Operator; entry: Entry }[];
  path?: string;
  pointer?: string;
  ignoreCase: boolean;
  negated: boolean;
};

/** An expectation as written, before a case's columns are filled in. */
export type Written = { id?: string; description?: string; minimumPassRate?: number } & (
  | { kind: "rubric"; name: string }
  | { kind: "check"; check: Check }
  | Comparisons
);

/** What the rest of the file allows an expectation to say. An unreadable target allows all. */
export type Scope = { rubrics: string[]; targetKind: Subject["kind"] | undefined };

const ON_ANSWER = ["equals", "contains", "matches", "oneOf", "lessThan", "greaterThan"] as const;
const ON_OUTCOME = { exitCode: "command", status: "http", toolError: "mcp" } as const;
const OPERATORS = [...ON_ANSWER, ...Object.keys(ON_OUTCOME)] as Operator[];

export function readExpectation(entry: Entry, scope: Scope): Written | undefined {
  if (typeof entry.raw === "string") {
    return entry.report(`must say what to check, as in contains: ${JSON.stringify(entry.raw)}`);
  }
  const spec = entry.parse(ExpectationSchema);
  if (spec === undefined) return undefined;
  const { id, description, minimumPassRate, ...keys } = spec;
  const whole = ["rubric", "check"].find((key) => key in keys);
  if (whole !== undefined && Object.keys(keys).length > 1) {
    return entry.report(`${whole} takes no other key; give each expectation its own "- " line`);
  }
  const { rubric: name, check } = spec;
  if (name !== undefined) {
    if (scope.rubrics.includes(name)) return { kind: "rubric", name, description, minimumPassRate };
    return entry.at("rubric").report(`names no rubric; ${suggest(name, scope.rubrics, "rubrics")}`);
  }
  if (check !== undefined) {
    reportCheck(entry, check);
    return { kind: "check", check, id, description, minimumPassRate };
  }
  const comparisons = readComparisons(entry, spec, scope);
  return comparisons && { ...comparisons, id, description, minimumPassRate };
}

function reportCheck(entry: Entry, check: Check): void {
  entry.reportFaults(checkFaults(check, "check"));
  for (const pointer of pointersOf(check)) {
    if ((parseEvidencePointer(pointer)?.stepId ?? CALL) === CALL) continue;
    entry
      .at("check")
      .report(`${pointer} must start with /interactions/${CALL}/, a case's one step`);
  }
}

function readComparisons(entry: Entry, spec: Spec, scope: Scope): Comparisons | undefined {
  const inner = typeof spec.not === "object" ? spec.not : {};
  const parts = [entry, entry.at("not")].flatMap((holder) =>
    OPERATORS.map((operator) => ({ operator, entry: holder.at(operator) })).filter(
      (part) => part.entry.raw !== undefined,
    ),
  );
  const { path, ignoreCase = false } = { ...spec, ...inner };
  const negated = Boolean(spec.not);
  if (parts.length === 0)
    return entry.report(`needs one of ${OPERATORS.join(", ")}, rubric, check`);
  if (negated && parts.length > 1) return entry.report("not negates one thing; split this in two");
  const pointer = path === undefined ? undefined : toPointer(path);
  if (path !== undefined && (pointer === undefined || path.includes("{{"))) {
    return entry.at("path").report(PATH_FORM);
  }
  for (const { operator, entry: part } of parts) {
    const problem = outcomeProblem(operator, path, scope);
    if (problem) part.report(problem);
  }
  return { kind: "comparisons", parts, path, pointer, ignoreCase, negated };
}

function outcomeProblem(
  operator: Operator,
  path: string | undefined,
  scope: Scope,
): string | false {
  if (operator !== "exitCode" && operator !== "status" && operator !== "toolError") return false;
  const kind = ON_OUTCOME[operator];
  if ((scope.targetKind ?? kind) !== kind) return `only applies when the target is ${kind}`;
  return path !== undefined && "takes no path";
}
