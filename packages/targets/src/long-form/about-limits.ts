import {
  type Arm,
  type Case,
  type Check,
  type Contract,
  type Evaluation,
  type Expectation,
  isCallTo,
  nodesOf,
  operandsOf,
  type PlannedStep,
  parseEvidencePointer,
  pointersOf,
} from "@plumbline/contracts";
import { resolveCheck } from "@plumbline/eval-quality";
import { namesStatus } from "../calls/busy.js";
import type { Observed429 } from "../calls/rate-limits.js";
import type { Reply } from "../calls/reply.js";
import { inIssueOrder } from "../plan/order.js";
import type { Earlier } from "../rules.js";

/** A price, an order's number or a part of a longer number is no status. */
const OTHER_429 = /[$€£#]429|\d[.,]429|429[.,]\d|\b(?!http|non|status|error)[a-z]+-429/gi;
const LIMIT_WORDS = /\b429\b|rate.?limit|too.?many.?requests|retry.?after|throttl/i;
/** Any error's body may hold these. */
const ERROR_WORDS = /^(?:error|fail(?:ed|ure)?)?$/i;

type OnOperation = Pick<PlannedStep, "interfaceId" | "operationId">;

/** Tells where an evaluation is about rate limiting, so that a 429 is what it came to see. */
export function observed429(
  call: OnOperation,
  { evaluation, contract, arm }: { evaluation: Evaluation; contract: Contract; arm: Arm },
  testCase: Case | undefined,
  earlier?: Earlier,
): Observed429 {
  const conditions = conditionsOn(call, contract);
  const isAboutLimits =
    conditions.some(mentionsLimit) ||
    briefMentionsLimit(evaluation) ||
    (testCase && planTestsLimit(call, testCase, evaluation));
  if (isAboutLimits) return "all";
  return (reply, hasOwnLimit) =>
    // A limit that the clean arm waits out would fail this arm alone, whatever its defect does.
    (!hasOwnLimit && plantsLimit(arm, contract)) ||
    conditions.some((check) => quotes(check, reply) && isTrueOf(check, reply)) ||
    (!!testCase && !!earlier && oracleQuotesRepeat(reply, call, testCase, earlier));
}

/** The signatures and witnesses. They count on every arm, or a control would be held to less. */
function conditionsOn(call: OnOperation, { probes, preflight }: Contract): Check[] {
  const signatures = probes.flatMap(({ signature }) =>
    signature?.home && isCallTo(signature.home, call) ? [signature.predicate] : [],
  );
  const legs = preflight.legs.filter((leg) => isCallTo(leg.call, call));
  const relations = preflight.checks.flatMap((one) => ("relation" in one ? [one.relation] : []));
  const readsLeg = (check: Check): boolean => legs.some(({ id }) => stepsOf(check).includes(id));
  return [...signatures, ...relations.filter(readsLeg)];
}

function plantsLimit({ id, source }: Arm, { probes }: Contract): boolean {
  const edit = source.kind === "mutation" ? [source.mutation.find, source.mutation.replace] : [];
  const defects = probes.filter(({ armId, expects }) => armId === id && expects === "fail");
  return [...edit, ...defects.map(({ description }) => description)].some(speaksOfLimit);
}

/** An evaluator with a brief may judge any call by it. */
function briefMentionsLimit({ evaluator }: Evaluation): boolean {
  if (!("brief" in evaluator)) return false;
  return speaksOfLimit(JSON.stringify([evaluator.brief.behaviors, evaluator.brief.directions]));
}

/** A wait among the calls that use the limit up would renew it, so they count too. */
function planTestsLimit(call: OnOperation, testCase: Case, evaluation: Evaluation): boolean {
  const judged = new Set(testCase.expectations.flatMap((one) => limitStepsOf(one, evaluation)));
  const steps = inIssueOrder(testCase.steps);
  const upToLast = steps.slice(0, steps.findLastIndex(({ id }) => judged.has(id)) + 1);
  const own = upToLast.filter((step) => isCallTo(step, call));
  return own.length > 1 || own.some(({ id }) => judged.has(id));
}

/** The steps that an expectation reads, if it is about rate limiting. */
function limitStepsOf(one: Expectation, { criteria }: Evaluation): string[] {
  if (one.kind === "check")
    return speaksOfLimit(one.description) || mentionsLimit(one.check) ? stepsOf(one.check) : [];
  if (one.kind === "function") return [];
  return criteria
    .filter(({ key }) => key === one.criterionKey)
    .filter(({ question, levels, penalties, evidence }) =>
      speaksOfLimit(JSON.stringify([question, levels, penalties, evidence])),
    )
    .flatMap(({ evidence }) => parseEvidencePointer(evidence)?.stepId ?? []);
}

/**
 * Whether the call repeats the operation before it, and an oracle quotes this refusal of it. To hold
 * is not enough: "the second try must fail" holds for any 429, though the target would have let it pass.
 */
function oracleQuotesRepeat(
  reply: Reply,
  call: OnOperation,
  { steps, expectations }: Case,
  earlier: Earlier,
): boolean {
  const answer = [...earlier.values()].findLast(({ responseStatus }) => responseStatus !== 429);
  if (!answer || !isCallTo(answer, call)) return false;
  const toCome = steps.filter((step) => !earlier.has(step.id) && isCallTo(step, call));
  return expectations.some(
    (one) =>
      one.kind === "check" &&
      toCome.some(({ id }) => stepsOf(one.check).includes(id)) &&
      quotes(one.check, reply, answer),
  );
}

/** Whether a part of the check finds a text of its own in the reply's body, and in no other's. */
function quotes(check: Check, reply: Reply, ...others: Pick<Reply, "responseBody">[]): boolean {
  return nodesOf(check).some(
    ({ node }) =>
      textsIn(node).some((text) => !ERROR_WORDS.test(text)) &&
      pointersOf(node).some((one) => parseEvidencePointer(one)?.channel === "response-body") &&
      isTrueOf(node, reply) &&
      ![{ responseBody: withOtherText(reply) }, ...others].some((other) => isTrueOf(node, other)),
  );
}

/** The body with each word garbled, which a pattern for any text matches as well. */
function withOtherText({ responseBody = null }: Reply): Reply["responseBody"] {
  return JSON.parse(JSON.stringify(responseBody), (_, value) =>
    typeof value === "string" ? value.replace(/\p{Ll}/gu, "x").replace(/\p{Lu}/gu, "X") : value,
  );
}

/** Whether the check holds with this reply for every step that it reads. */
function isTrueOf(check: Check, reply: Reply): boolean {
  const observations = Object.fromEntries(stepsOf(check).map((id) => [id, reply]));
  return resolveCheck(check, { observations }).resolution === "true";
}

function mentionsLimit(check: Check): boolean {
  const keys = pointersOf(check).flatMap((one) => parseEvidencePointer(one)?.tokens ?? []);
  const texts = nodesOf(check).flatMap(({ node }) => textsIn(node));
  return namesStatus(check, 429) || [...keys, ...texts].some(speaksOfLimit);
}

function textsIn(node: Check): string[] {
  if (node.op === "regex") return [node.pattern];
  return operandsOf(node)
    .flatMap((operand) => ("literal" in operand ? [operand.literal].flat() : []))
    .flatMap((value) => (typeof value === "object" ? Object.values(value ?? {}) : [value]))
    .filter((value) => typeof value === "string");
}

function speaksOfLimit(text: string): boolean {
  return LIMIT_WORDS.test(text.replace(OTHER_429, ""));
}

function stepsOf(check: Check): string[] {
  return pointersOf(check).flatMap((pointer) => parseEvidencePointer(pointer)?.stepId ?? []);
}
