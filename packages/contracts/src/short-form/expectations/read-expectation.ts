import type { z } from "zod";
import { placeholdersIn } from "../../model/index.js";
import { joinUses, readUses, type Uses } from "../column-uses.js";
import type { Entry } from "../entry.js";
import { suggest } from "../nearest.js";
import { ExpectationSchema } from "../schema.js";
import type { Subject } from "../targets/subject.js";
import type { Operator } from "./checks.js";
import type { Callee, FunctionReader } from "./functions.js";
import { rawCheckFaults } from "./raw-check.js";

type Spec = z.infer<typeof ExpectationSchema>;

export type Comparisons = {
  kind: "comparisons";
  parts: { operator: Operator; entry: Entry }[];
  path?: Entry;
  ignoreCase: boolean;
  negated: boolean;
};

export type RawCheck = { kind: "check"; op: string; entry: Entry };

/** `asks` is what the rubric's own question and levels use. */
type Rubric = { kind: "rubric"; name: string; asks: Uses };

type Call = { kind: "function"; callee: Callee; negated: boolean };

type Claim = Rubric | RawCheck | Comparisons | Call;

/** An expectation as written, before a case's columns are filled in. */
export type Written = Claim & Pick<Spec, "id" | "description" | "minimumPassRate"> & { uses: Uses };

/** What the rest of the file allows an expectation to say. An unreadable target allows all. */
export type Scope = {
  /** By name, what each uses. Left out where that is at fault. */
  rubrics: ReadonlyMap<string, Uses | undefined>;
  targetKind: Subject["kind"] | undefined;
  functions: FunctionReader;
};

const ON_ANSWER = ["equals", "contains", "matches", "oneOf", "lessThan", "greaterThan"] as const;
const ON_OUTCOME = { exitCode: "command", status: "http", toolError: "mcp" } as const;
const OPERATORS = [...ON_ANSWER, ...Object.keys(ON_OUTCOME)] as Operator[];

export function readExpectation(entry: Entry, scope: Scope): Written | undefined {
  if (typeof entry.raw === "string") {
    return entry.report(`must say what to check, as in contains: ${JSON.stringify(entry.raw)}`);
  }
  const spec: Spec | undefined =
    typeof entry.raw === "function" ? {} : entry.parse(ExpectationSchema);
  if (spec === undefined) return undefined;
  const { id, description, minimumPassRate, ...keys } = spec;
  const whole = ["rubric", "check"].find((key) => key in keys);
  if (whole !== undefined && Object.keys(keys).length > 1) {
    return entry.report(`${whole} takes no other key; give each expectation its own "- " line`);
  }
  const claim = readClaim(entry, spec, scope);
  if (claim === undefined) return undefined;
  const uses = joinUses([usesOf(claim), readUses(entry.at("description"))]);
  return uses && { ...claim, id, description, minimumPassRate, uses };
}

function readClaim(entry: Entry, spec: Spec, scope: Scope): Claim | undefined {
  const { rubric: name, check } = spec;
  if (name !== undefined) {
    const asks = scope.rubrics.get(name);
    if (scope.rubrics.has(name)) return asks && { kind: "rubric", name, asks };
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
  const { id, description, minimumPassRate, not, ...keys } = spec;
  if ([keys, typeof not === "object" ? not : {}].flatMap(Object.keys).length > 1) {
    return entry.report('takes no other check beside it; give each expectation its own "- " line');
  }
  const callee = scope.functions.read(entry);
  return callee && { kind: "function", callee, negated: Boolean(not) };
}

function usesOf(claim: Claim): Uses | undefined {
  if (claim.kind === "function") return joinUses([]);
  if (claim.kind === "rubric") return claim.asks;
  if (claim.kind === "check") return readUses(claim.entry);
  const entries = [...claim.parts.map(({ entry }) => entry), ...(claim.path ? [claim.path] : [])];
  return joinUses(entries.map((entry) => readUses(entry)));
}

function readComparisons(entry: Entry, spec: Spec, scope: Scope): Comparisons | undefined {
  const inner = typeof spec.not === "object" ? spec.not : {};
  const parts = [entry, entry.at("not")].flatMap((holder) =>
    OPERATORS.map((operator) => ({ operator, entry: holder.at(operator) })).filter(
      (part) => part.entry.raw !== undefined,
    ),
  );
  const { ignoreCase = false } = { ...spec, ...inner };
  const [path, twin] = [entry.at("path"), entry.at("not").at("path")].filter(
    ({ raw }) => raw !== undefined,
  );
  if (twin && twin.raw !== path?.raw)
    return twin.report("differs from the path beside not; keep one");
  const negated = Boolean(spec.not);
  if (parts.length === 0)
    return entry.report(`needs one of ${OPERATORS.join(", ")}, script, rubric, check`);
  if (negated && parts.length > 1) return entry.report("not negates one thing; split this in two");
  for (const { operator, entry: part } of parts) {
    const problem = outcomeProblem(operator, path, scope);
    if (problem) part.report(problem);
  }
  return { kind: "comparisons", parts, path, ignoreCase, negated };
}

function outcomeProblem(operator: Operator, path: Entry | undefined, scope: Scope): string | false {
  if (operator !== "exitCode" && operator !== "status" && operator !== "toolError") return false;
  const kind = ON_OUTCOME[operator];
  if ((scope.targetKind ?? kind) !== kind) return `only applies when the target is ${kind}`;
  return path !== undefined && "takes no path";
}
