import {
  type CallsCheck,
  type Case,
  describeCall,
  parseEvidencePointer,
  type Step,
  stepsUpTo,
} from "@plumbline/contracts";
import {
  type Content,
  callout,
  excerpt,
  type Html,
  highlight,
  html,
  numbered,
  sideBySide,
  textBlock,
  truncate,
} from "@plumbline/display";
import type { Failure } from "@plumbline/eval-quality";
import type { Entry } from "../../parts/shown.js";
import { present, titleOfExpectation } from "../../parts/words.js";
import { STATES } from "../summary.js";
import { ends } from "./transcript.js";

/** Why it could not be told whether an expectation held. */
const DOUBTS: Record<Exclude<Failure["status"], "violated">, string> = {
  "insufficient-evidence": "nothing to check",
  "not-attempted": "not judged",
  unreached: STATES.unreached.status,
  "check-error": STATES["check-error"].status,
  "judge-error": STATES["judge-error"].status,
  "infrastructure-error": STATES["infrastructure-error"].status,
};

const LONGEST_TEXT = 1000;

/** `columns` take the place of the failure's own words. */
export function failurePart(failure: Failure, columns?: Entry[]): Html {
  const { expected, actual, status } = failure;
  const doubt = status !== "violated" && ` (${DOUBTS[status]})`;
  return callout(status === "violated" ? "bad" : "warn", [
    html`<p><b>${titleOfExpectation(failure, 400)}</b>${doubt}</p>`,
    failure.isSentence
      ? textBlock(actual)
      : sideBySide(
          columns ?? [
            ["Expected", textBlock(excerpt(expected, LONGEST_TEXT))],
            ["Actual", textBlock(excerpt(actual, LONGEST_TEXT))],
          ],
        ),
  ]);
}

/**
 * The calls that a failed `calls` expects, beside those that it covers. Nothing where the failure's
 * own words say more: a list is missing or malformed, or an evaluator overruled the check.
 */
export function callColumns(
  { expectationId, status, expected, description }: Failure,
  { expectations }: Case,
  steps: readonly Step[],
): Entry[] | undefined {
  const expectation = expectations.find(({ id }) => id === expectationId);
  const check = expectation?.kind === "check" ? expectation.check : undefined;
  if (check?.op !== "calls" || status !== "violated" || expected === description) return undefined;
  const covered = stepsUpTo(steps, parseEvidencePointer(check.operands[0].pointer)?.stepId, check);
  const made = covered.flatMap(({ toolCalls = [] }) => toolCalls);
  if (made.some(({ malformed }) => malformed)) return undefined;

  const wanted = check.literal.map((call) => truncate(describeCall(call), LONGEST_TEXT));
  const found = made.map((call) => {
    const named = check.literal.filter(({ name }) => name === call.name);
    const isUntold = call.arguments === null && named.some((one) => one.arguments);
    const rest = truncate(describeCall(call), LONGEST_TEXT).slice(call.name.length);
    const name = truncate(call.name, LONGEST_TEXT);
    return [
      named.length > 0 ? highlight(name) : name,
      rest,
      isUntold && " (no arguments reported)",
    ];
  });
  return [
    [headingOf(check), callList(wanted)],
    ["Calls made", callList(found)],
  ];
}

function headingOf({ mode, literal: { length } }: CallsCheck): string {
  if (mode === "none") return "Forbidden";
  const rules = present(
    length > 1 && "in this order",
    mode === "exactly" && length > 0 && "and no others",
  );
  return ["Expected", ...rules].join(", ");
}

function callList(calls: readonly Content[]): Content {
  if (calls.length === 0) return textBlock("no tool call");
  return numbered(ends(calls).map(({ at, item, gap }) => [at + 1, [gap, textBlock(item)]]));
}
