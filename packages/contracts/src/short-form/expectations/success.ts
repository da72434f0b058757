import {
  type Check,
  type CheckExpectation,
  type Expectation,
  type JsonType,
  pointersOf,
} from "../../model/index.js";
import type { Subject } from "../targets/subject.js";
import { all, channel } from "./checks.js";
import { holding } from "./compile.js";

const ID = "succeeds";
const STATUS = channel("response-status");

const EXITS_WELL = holding(ID, "exitCode: 0 (the default)", {
  op: "equality",
  operands: [channel("exit-code"), { literal: 0 }],
});

/** Checks see a passed value as `[redacted]`, so a search for one would always come up empty. */
const HIDES_NOTHING = holding("hides-nothing", "no check passes only because a value is redacted", {
  op: "absence",
  operands: [channel("leaked-secret")],
});

/** What is missing of an answer may hold any forbidden word. */
const IS_COMPLETE = holding("not-cut-off", "the answer is not cut off (the default)", {
  op: "not",
  operands: [{ op: "equality", operands: [channel("finish"), { literal: "length" }] }],
});

const SUCCESS: Partial<Record<Subject["kind"], CheckExpectation>> = {
  command: EXITS_WELL,
  skill: EXITS_WELL,
  http: holding(
    ID,
    "status: 2xx (the default)",
    all([
      { op: "greater-than", operands: [STATUS, { literal: 199 }] },
      { op: "less-than", operands: [STATUS, { literal: 300 }] },
    ]),
  ),
  mcp: holding(ID, "toolError: false (the default)", {
    op: "equality",
    operands: [STATUS, { literal: 0 }],
  }),
};

/**
 * A call must succeed unless its case says otherwise: a crash, too, lacks every forbidden word.
 * That comes first, since it is the cause of any other failure.
 */
export function withSuccess(
  expectations: Expectation[],
  subject: Subject | undefined,
): Expectation[] {
  const success = subject && SUCCESS[subject.kind];
  const complete = subject?.kind === "prompt" || subject?.kind === "http" ? [IS_COMPLETE] : [];
  if (success === undefined) return [...complete, ...expectations];
  const [outcome = ""] = pointersOf(success.check);
  const isStated = expectations.some(
    (one) => one.kind === "check" && pointersOf(one.check).includes(outcome),
  );
  const found = expectations.some(readsAnswer) ? answerIsFound(subject?.target, isStated) : [];
  const guard = getsVariables(subject?.target) ? [HIDES_NOTHING] : [];
  return [...(isStated ? [] : [success]), ...complete, ...found, ...guard, ...expectations];
}

/** Without an answer, checks would read the whole body. That is right only for an expected error. */
function answerIsFound(target: Subject["target"], mayBeError: boolean): CheckExpectation[] {
  const pointer = target?.kind === "api" ? target.answerPointer : undefined;
  if (pointer === undefined) return [];
  const types: JsonType[] = ["string", "number", "boolean", "object", "array"];
  const isFound: Check = { op: "has-type", operands: [channel(`response-body${pointer}`)], types };
  const isError: Check = { op: "greater-than", operands: [STATUS, { literal: 299 }] };
  const check: Check = mayBeError ? { op: "any", operands: [isError, isFound] } : isFound;
  return [holding("answers", "the body holds the answer", check)];
}

function readsAnswer(expectation: Expectation): boolean {
  if (expectation.kind === "criterion") return true;
  return pointersOf(expectation.check).some((one) => one.startsWith(channel("output").pointer));
}

function getsVariables(target: Subject["target"]): boolean {
  if (target === undefined || target.kind === "prompt") return false;
  if (target.kind === "api") return target.auth.length > 0;
  return target.program.environmentKeys.length > 0 || target.program.login !== undefined;
}
