import { digestJson } from "../digest.js";
import {
  askedBy,
  type Case,
  type Check,
  type EndingCheck,
  type Expectation,
  type JsonType,
  type Target,
} from "../model/index.js";
import { all, channel } from "./expectations/checks.js";
import { holding } from "./expectations/compile.js";

const STATUS = channel("response-status");
const ANY_VALUE: JsonType[] = ["string", "number", "boolean", "object", "array"];

const HIDES_NOTHING = holding("hides-nothing", "no check passes only because a value is redacted", {
  op: "absence",
  operands: [channel("leaked-secret")],
});

/**
 * The digest of the cases that a harness's records and an agent's stored answers are bound to. It
 * is taken of them as version 1 spelled them, so that an upgrade does not retire that paid work.
 */
export function digestContract(cases: readonly Case[], target: Target | undefined): string {
  const guard = target && getsVariables(target) ? [HIDES_NOTHING] : [];
  const asked = cases.map((one) => {
    const defaults = one.expectations.filter(({ id }) => id === "succeeds" || id === "answers");
    const own = one.expectations.filter((it) => !defaults.includes(it) && it.id !== "not-cut-off");
    return askedBy({ ...one, expectations: [...defaults, ...guard, ...own].map(inVersion1) });
  });
  return digestJson(asked);
}

function getsVariables(target: Target): boolean {
  if (target.kind === "api") return target.auth.length > 0;
  if (!("program" in target)) return false;
  return target.program.environmentKeys.length > 0 || target.program.login !== undefined;
}

function inVersion1({ template, ...expectation }: Expectation): Expectation {
  if (expectation.kind !== "check") return expectation;
  return { ...expectation, precondition: undefined, check: respell(expectation.check) };
}

/** A check of a value's type stands just before the comparison that it `guards`. */
function respell(check: Check, guards?: Check): Check {
  switch (check.op) {
    case "ends":
      return asComparison(check);
    case "not":
      return { op: "not", operands: [respell(check.operands[0])] };
    case "all":
      return all(check.operands.map((one, at, list) => respell(one, list[at + 1])));
    case "has-type": {
      if (!check.types.includes("object")) return check;
      const isPattern = guards?.op === "not" && guards.operands[0].op === "regex";
      return { ...check, types: isPattern ? ["string"] : ["string", "array"] };
    }
    default:
      return check;
  }
}

function asComparison(check: EndingCheck): Check {
  const { ending, operands } = check;
  const is = (literal: number): Check => ({ op: "equality", operands: [operands[0], { literal }] });
  const status = (op: "greater-than" | "less-than", literal: number): Check => ({
    op,
    operands: [STATUS, { literal }],
  });
  switch (ending.kind) {
    case "exit":
      return is(ending.code);
    case "tool":
      return is(Number(ending.isError));
    case "status":
      if (ending.code !== undefined) return is(ending.code);
      return all([status("greater-than", 199), status("less-than", 300)]);
    case "answer": {
      const isFound: Check = { op: "has-type", operands, types: ANY_VALUE };
      if (!ending.mayBeError) return isFound;
      return { op: "any", operands: [status("greater-than", 299), isFound] };
    }
    default:
      return check;
  }
}
