import {
  type Check,
  type CheckExpectation,
  type Json,
  type LeafCheck,
  type Operand,
  parseEvidencePointer,
} from "@plumbline/contracts";
import { explainCutOff } from "../cut-off.js";
import { excerpt } from "../wording.js";
import { type Evidence, readOperand, type Scope } from "./evidence.js";
import { allowance, membersOf } from "./leaves.js";
import { resolveIn } from "./resolve-check.js";

export type Explanation = { expected: string; actual: string };

type Quantifier = Extract<Check, { collection: unknown }>;

const MAX_BRANCHES = 3;
/** Python ends a trace with its error, while Node goes on with frames and its own version. */
const NAMES_ERROR = /^(?!at ).*(?:error|exception)\b[^:]*:/i;

/** Says why a check was not satisfied, naming only the parts that went wrong. */
export function explainCheck(
  check: Check,
  evidence: Evidence,
  polarity: CheckExpectation["polarity"] = "expects-hold",
): Explanation {
  return explain(check, evidence, polarity === "expects-hold");
}

function explain(check: Check, scope: Scope, wanted: boolean): Explanation {
  switch (check.op) {
    case "not":
      return explain(check.operands[0], scope, !wanted);
    case "all":
    case "any": {
      const wrong = check.operands.filter((operand) => !resolvesTo(wanted, operand, scope));
      const parts = wrong.slice(0, MAX_BRANCHES).map((part) => explain(part, scope, wanted));
      const joint = (check.op === "all") === wanted ? ", and " : ", or ";
      return {
        expected: parts.map((part) => part.expected).join(joint),
        actual: [...new Set(parts.map((part) => part.actual))].join("; "),
      };
    }
    case "for-all":
    case "for-any":
      return explainQuantifier(check, scope, wanted);
    default:
      return explainLeaf(check, scope, wanted);
  }
}

function resolvesTo(wanted: boolean, check: Check, scope: Scope): boolean {
  return resolveIn(check, scope).resolution === `${wanted}`;
}

function explainQuantifier(check: Quantifier, scope: Scope, wanted: boolean): Explanation {
  const name = nameOf(check.collection, scope);
  const elements = readOperand(check.collection, scope);
  if (!Array.isArray(elements) || elements.length === 0) {
    return {
      expected: `${name} to be a list with something to check`,
      actual: show(elements, scope),
    };
  }
  const position = elements.findIndex(
    (element) => !resolvesTo(wanted, check.predicate, { ...scope, element }),
  );
  const inner = explain(check.predicate, { ...scope, element: elements[position] }, wanted);
  const which = (check.op === "for-all") === wanted ? "every" : "some";
  return {
    expected: `for ${which} item of ${name}: ${inner.expected}`,
    actual: `item ${position}: ${inner.actual}`,
  };
}

function explainLeaf(check: LeafCheck, scope: Scope, wanted: boolean): Explanation {
  const [first, second = first] = check.operands;
  // Equality may be written with its literal first, and covers-by-key starts with its reference set.
  const [subject, object] =
    check.op === "covers-by-key" || ("literal" in first && check.op.endsWith("equality"))
      ? [second, first]
      : [first, second];
  const place = "pointer" in subject ? parseEvidencePointer(subject.pointer) : undefined;
  if (place?.channel === "finish") {
    const { output = "", outputLimit } = scope.observations[place.stepId] ?? {};
    return explainCutOff({ output: (scope.redact ?? String)(output), outputLimit });
  }
  const anyCase = "ignoreCase" in check && check.ignoreCase ? ", in any letter case" : "";
  const claim = `${wanted ? "to" : "not to"} ${claimOf(check, object, scope)}${anyCase}`;
  const value = readOperand(subject, scope);
  const count = Array.isArray(value) && check.op === "count-tolerance" ? `${value.length}: ` : "";
  const overran = resolveIn(check, scope).overran ? "the pattern ran out of time on " : "";
  return {
    expected: `${nameOf(subject, scope)} ${claim}`,
    actual: `${overran}${count}${show(value, scope)}${complaintOf(subject, scope)}`,
  };
}

/** A short form's exit code or status tells little without what the target said about it. */
function complaintOf(subject: Operand, { observations, redact = String }: Scope): string {
  const pointer = "pointer" in subject ? parseEvidencePointer(subject.pointer) : undefined;
  const { output, stderr } = (pointer && observations[pointer.stepId]) ?? {};
  const isOutcome = pointer?.channel === "exit-code" || pointer?.channel === "response-status";
  if (!isOutcome || output === undefined) return "";
  const lines =
    stderr?.kind === "text"
      ? redact(stderr.value)
          .trim()
          .split(/\s*\n\s*/)
      : [];
  const said = lines.findLast((line) => NAMES_ERROR.test(line)) ?? (lines.at(-1) || redact(output));
  return said && ` (${excerpt(said)})`;
}

function claimOf(check: LeafCheck, object: Operand, scope: Scope): string {
  const value = show(readOperand(object, scope), scope);
  const other = "pointer" in object ? `${nameOf(object, scope)} (${value})` : value;
  switch (check.op) {
    case "equality":
    case "deep-equality":
      return `equal ${other}`;
    case "less-than":
      return `be a number below ${other}`;
    case "greater-than":
      return `be a number above ${other}`;
    case "existence":
      return "be present";
    case "absence":
      return "be absent";
    case "has-type":
      return `be of type ${check.types.join(" or ")}`;
    case "containment":
      return `contain ${other}`;
    case "set-membership":
      return `be one of ${show(
        membersOf(object, scope).map((member) => member ?? null),
        scope,
      )}`;
    case "regex":
      return `match /${check.pattern}/`;
    case "ordering":
      return `be a list in ${check.order} order of "${check.key}"`;
    case "count-tolerance":
      return `hold ${check.expected}${allowance(check) ? ` ± ${allowance(check)}` : ""} items`;
    case "shape":
      return `be an object of the shape ${show(check.descriptor, scope)}`;
    case "covers-by-key":
      return `hold one "${check.actualKey}" for each "${check.expectedKey}" of ${other}`;
  }
}

function nameOf(operand: Operand, scope: Scope): string {
  if (!("pointer" in operand)) return show(readOperand(operand, scope), scope);
  if (operand.pointer.startsWith("@")) return operand.pointer.slice(2) || "the item";
  const [step, ...place] = operand.pointer.split("/").slice(2);
  const name = place.join("/").replace(/^output-(?:json|text)/, "output");
  const steps = Object.keys(scope.observations);
  return steps.length === 1 && steps[0] === step ? name : `${name} of step ${step}`;
}

function show(value: Json | undefined, { redact = String }: Scope): string {
  return value === undefined ? "absent" : excerpt(redact(JSON.stringify(value)));
}
