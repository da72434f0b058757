import {
  type CannedAnswer,
  type CheckExpectation,
  type Ending,
  type Expectation,
  endsWith,
  pointersOf,
} from "../../model/index.js";
import { CALL, type Subject } from "../targets/subject.js";
import { channel } from "./checks.js";
import { holding } from "./compile.js";

const ID = "succeeds";
const EXITS_WELL = precondition(ID, "exitCode: 0 (the default)", { kind: "exit", code: 0 });

const SUCCESS: Partial<Record<Subject["kind"], CheckExpectation>> = {
  command: EXITS_WELL,
  skill: EXITS_WELL,
  function: precondition(ID, "the function returns an answer (the default)", { kind: "return" }),
  http: precondition(ID, "status: 2xx (the default)", { kind: "status" }),
  mcp: precondition(ID, "toolError: false (the default)", { kind: "tool", isError: false }),
};

const RECORDED_WELL = precondition(ID, "an answer was recorded (the default)", { kind: "return" });

type Circumstances = {
  recorded?: CannedAnswer;
  /** Set where a later turn is given this one's answer, whatever is expected of it. */
  needsAnswer?: boolean;
};

const MAY_BE_CUT_OFF: Subject["kind"][] = ["prompt", "http", "function"];

/** What is missing of an answer may hold any forbidden word. */
const IS_COMPLETE = precondition("not-cut-off", "the answer is not cut off (the default)", {
  kind: "complete",
});

/**
 * A call must succeed unless its case says otherwise: a crash, too, lacks every forbidden word.
 * That comes first, since it is the cause of any other failure.
 */
export function withSuccess(
  expectations: Expectation[],
  subject: Subject | undefined,
  { recorded, needsAnswer = expectations.some(readsAnswer) }: Circumstances = {},
): Expectation[] {
  const success = recorded?.stderr ? RECORDED_WELL : subject && SUCCESS[subject.kind];
  const mayBeCutOff =
    recorded?.finish === "length" ||
    subject?.read ||
    MAY_BE_CUT_OFF.some((kind) => kind === subject?.kind);
  const complete = mayBeCutOff ? [IS_COMPLETE] : [];
  // An error in a reply that says it succeeded has no forbidden call either.
  const answerChecks = (mayBeError: boolean): CheckExpectation[] =>
    needsAnswer || subject?.read ? answerIsFound(subject, mayBeError, !needsAnswer) : [];
  if (success === undefined) return [...complete, ...answerChecks(false), ...expectations];
  const [outcome] = pointersOf(success.check);
  const readsOutcome = (pointer: string): boolean => pointer === outcome;
  const isStated = expectations.some((one) => pointersIn(one).some(readsOutcome));
  const found = answerChecks(isStated);
  const own = expectations.map((one) =>
    isStated && one.kind === "check" && pointersIn(one).every(readsOutcome)
      ? { ...one, precondition: true as const }
      : one,
  );
  return [...(isStated ? [] : [success]), ...complete, ...found, ...own];
}

function precondition(id: string, description: string, ending: Ending): CheckExpectation {
  return { ...holding(id, description, endsWith(CALL, ending)), precondition: true };
}

function pointersIn(expectation: Expectation): string[] {
  return expectation.kind === "check" ? pointersOf(expectation.check) : [];
}

/** Without an answer, checks would read the whole body. That is right only for an expected error. */
function answerIsFound(
  subject: Subject | undefined,
  mayBeError: boolean,
  mayBeCall: boolean,
): CheckExpectation[] {
  const { target, read } = subject ?? {};
  const orCall = mayBeCall && { orCall: true as const };
  const inBody = target?.kind === "api" ? target.answerPointer : undefined;
  if (inBody !== undefined) {
    const ending: Ending = { kind: "answer", pointer: inBody, mayBeError, ...orCall };
    return [precondition("answers", "the body holds the answer", ending)];
  }
  const pointer = read?.output ?? read?.messages;
  if (pointer === undefined) return [];
  return [
    precondition("answers", "the reply holds the answer", { kind: "read", pointer, ...orCall }),
  ];
}

function readsAnswer(expectation: Expectation): boolean {
  if (expectation.kind !== "check") return true;
  return pointersOf(expectation.check).some((one) => one.startsWith(channel("output").pointer));
}
