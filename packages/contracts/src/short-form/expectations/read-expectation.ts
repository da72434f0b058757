import type { z } from "zod";
import { own } from "../../faults.js";
import {
  type Detail,
  type JsonObject,
  placeholdersIn,
  type ShownDetail,
} from "../../model/index.js";
import { joinUses, namesIn, readUses, type Uses } from "../column-uses.js";
import type { Entry } from "../entry.js";
import { suggest } from "../nearest.js";
import { ExpectationSchema } from "../schema.js";
import type { Subject } from "../targets/subject.js";
import { BUDGETS, type Budget, isBudget } from "./budgets.js";
import type { Operator } from "./checks.js";
import type { Callee, FunctionReader } from "./functions.js";
import type { SchemaReader } from "./json-schema.js";
import { rawCheckFaults } from "./raw-check.js";

type Spec = z.infer<typeof ExpectationSchema>;

export type Part =
  | { operator: Operator | Budget | "calls"; entry: Entry }
  | { operator: "schema"; entry: Entry; schema: JsonObject };

export type Comparisons = {
  kind: "comparisons";
  parts: Part[];
  path?: Entry;
  ignoreCase: boolean;
  exactly: boolean;
  tools?: string[];
  negated: boolean;
};

export type RawCheck = { kind: "check"; op: string; entry: Entry };

/** What a rubric's own question, levels and `show` use, and what it shows of the transcript. */
export type RubricUses = { asks: Uses; details: ShownDetail[] };

export type Rubric = { kind: "rubric"; name: string; path?: Entry } & RubricUses;

type Call = { kind: "function"; callee: Callee; negated: boolean };

type Claim = Rubric | RawCheck | Comparisons | Call;

/** An expectation as written, before a case's columns are filled in. */
export type Written = Claim &
  Pick<Spec, "id" | "description" | "minimumPassRate" | "optional"> & { uses: Uses };

/** What the rest of the file allows an expectation to say. An unreadable target allows all. */
export type Scope = {
  /** By name, what each uses. Left out where that is at fault. */
  rubrics: ReadonlyMap<string, RubricUses | undefined>;
  targetKind: Subject["kind"] | undefined;
  /** The names of its tools, where the evaluation declares them. */
  tools?: string[];
  functions: FunctionReader;
  schemas: SchemaReader;
};

const ON_ANSWER = ["equals", "contains", "matches", "oneOf", "lessThan", "greaterThan"] as const;
const ON_OUTCOME = { exitCode: "command", status: "http", toolError: "mcp" } as const;
const OPERATORS = [
  ...ON_ANSWER,
  "schema",
  "calls",
  ...Object.keys(BUDGETS),
  ...Object.keys(ON_OUTCOME),
] as Part["operator"][];

export function readExpectation(entry: Entry, scope: Scope): Written | undefined {
  if (typeof entry.raw === "string") {
    return entry.report(`must say what to check, as in contains: ${JSON.stringify(entry.raw)}`);
  }
  const spec: Spec | undefined =
    typeof entry.raw === "function" ? {} : entry.parse(ExpectationSchema);
  if (spec === undefined) return undefined;
  const { id, description, minimumPassRate, optional, ...keys } = spec;
  const whole = ["rubric", "check"].find((key) => key in keys);
  const isOwn = (key: string): boolean => key === whole || (whole === "rubric" && key === "path");
  if (whole !== undefined && !Object.keys(keys).every(isOwn)) {
    return entry.report(`${whole} takes no other key; give each expectation its own "- " line`);
  }
  const claim = readClaim(entry, spec, scope);
  if (claim === undefined) return undefined;
  const uses = joinUses([usesOf(claim), readUses(entry.at("description"))]);
  const written = uses && { ...claim, id, description, minimumPassRate, optional, uses };
  if (written && optional && Object.values(optionalColumns(written, scope)).flat().length === 0)
    return entry.at("optional").report("has no effect, since this expectation names no column");
  return written;
}

/** The columns that an optional expectation is skipped for. A recorded case's details are columns. */
export function optionalColumns(
  written: Written,
  { targetKind }: Scope,
): { named: string[]; details: readonly Detail[] } {
  const hasDetails = targetKind === "recorded" && written.kind !== "function";
  return { named: namesIn(written.uses), details: hasDetails ? detailsReadBy(written) : [] };
}

/** What an expectation looks at in a transcript, beside the answer. */
export function detailsReadBy(written: Written): readonly Detail[] {
  // A function may read any. Only this one is never a note that happens to have the name.
  if (written.kind === "function") return ["toolCalls"];
  if (written.kind === "rubric") return written.details;
  const parts = written.kind === "comparisons" ? written.parts : [];
  return parts.flatMap(({ operator }): Detail[] => {
    if (operator === "calls") return ["toolCalls"];
    if (operator === "maxDuration") return ["durationMs"];
    return isBudget(operator) ? ["usage"] : [];
  });
}

/** Only checks of the calls and of budgets do without the answer. */
export function mayReadAnswer(written: Written): boolean {
  if (written.kind !== "comparisons") return true;
  return written.parts.some(({ operator }) => operator !== "calls" && !isBudget(operator));
}

function readClaim(entry: Entry, spec: Spec, scope: Scope): Claim | undefined {
  const { rubric: name, check } = spec;
  if (name !== undefined) {
    const uses = scope.rubrics.get(name);
    const path = spec.path === undefined ? undefined : entry.at("path");
    if (scope.rubrics.has(name)) return uses && { kind: "rubric", name, path, ...uses };
    const advice = suggest(name, [...scope.rubrics.keys()], "rubrics");
    return entry.at("rubric").report(`names no rubric; ${advice}`);
  }
  const script = [entry.at("script"), entry.at("not").at("script")].find(
    ({ raw }) => raw !== undefined,
  );
  if (script || typeof entry.raw === "function") return readCall(script ?? entry, spec, scope);
  if (check === undefined) return readComparisons(entry, spec, scope);
  // With placeholders, only a case's own values show whether it is sound.
  const faults = placeholdersIn(check).length > 0 ? [] : [...rawCheckFaults(check)];
  entry.reportFaults(faults);
  return faults.length > 0 ? undefined : { kind: "check", op: check.op, entry: entry.at("check") };
}

function readCall(entry: Entry, spec: Spec, scope: Scope): Call | undefined {
  const { id, description, minimumPassRate, optional, not, ...keys } = spec;
  if ([keys, typeof not === "object" ? not : {}].flatMap(Object.keys).length > 1) {
    return entry.report('takes no other check beside it; give each expectation its own "- " line');
  }
  const callee = scope.functions.read(entry);
  return callee && { kind: "function", callee, negated: Boolean(not) };
}

function usesOf(claim: Claim): Uses | undefined {
  if (claim.kind === "function") return joinUses([]);
  if (claim.kind === "rubric")
    return joinUses([claim.asks, ...(claim.path ? [readUses(claim.path)] : [])]);
  if (claim.kind === "check") return readUses(claim.entry);
  // A schema is the same for every case, and its patterns are full of braces.
  const filled = claim.parts.filter(({ operator }) => operator !== "schema");
  const entries = [...filled.map(({ entry }) => entry), ...(claim.path ? [claim.path] : [])];
  return joinUses(entries.map((entry) => readUses(entry)));
}

function readComparisons(entry: Entry, spec: Spec, scope: Scope): Comparisons | undefined {
  const inner = typeof spec.not === "object" ? spec.not : {};
  const parts = [entry, entry.at("not")].flatMap((holder) =>
    OPERATORS.map((operator) => ({ operator, entry: holder.at(operator) })).filter(
      (part) => part.entry.raw !== undefined,
    ),
  );
  const { ignoreCase = false, exactly = false } = { ...spec, ...inner };
  const [path, twin] = [entry.at("path"), entry.at("not").at("path")].filter(
    ({ raw }) => raw !== undefined,
  );
  if (twin && twin.raw !== path?.raw)
    return twin.report("differs from the path beside not; keep one");
  const negated = Boolean(spec.not);
  if (parts.length === 0)
    return entry.report(`needs one of ${OPERATORS.join(", ")}, script, rubric, check`);
  if (negated && parts.length > 1) return entry.report("not negates one thing; split this in two");
  if (exactly && (negated || !parts.some(({ operator }) => operator === "calls")))
    return entry.report("exactly goes beside calls, and without not");
  const read = parts.flatMap(({ operator, entry: part }): Part | [] => {
    const problem = operatorProblem(operator, { path, negated }, scope);
    if (problem) part.report(problem);
    if (operator !== "schema") return { operator, entry: part };
    const schema = scope.schemas.read(part);
    return schema ? { operator, entry: part, schema } : [];
  });
  if (read.length < parts.length) return undefined;
  const { tools } = scope;
  return { kind: "comparisons", parts: read, path, ignoreCase, exactly, tools, negated };
}

function operatorProblem(
  operator: Part["operator"],
  { path, negated }: Pick<Comparisons, "path" | "negated">,
  { targetKind }: Scope,
): string | false {
  if (operator === "schema" || ON_ANSWER.some((one) => one === operator)) return false;
  if (isBudget(operator) && negated) return "is a limit, and takes no not";
  const kind = own<string>(ON_OUTCOME, operator);
  if (kind && (targetKind ?? kind) !== kind) return `only applies when the target is ${kind}`;
  return path !== undefined && "takes no path";
}
