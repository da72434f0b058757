import type { CatchRules } from "../catch/rules.js";
import { outageIn, replaySearch } from "../catch/search.js";
import type { SuspectedCatch } from "../catch/suspected-catch.js";
import type { Reason } from "../reason.js";
import type { OutcomeState } from "../trial/result.js";
import type { ArmTrials } from "./arm-trials.js";
import {
  type CatchOutcome,
  controlOf,
  type DefectCase,
  scoreByConfirmation,
  scoreByMajority,
} from "./defect-case.js";
import { doubtsOf, errorReasons } from "./doubts.js";
import type { CaseScore } from "./result.js";
import type { Draft } from "./verdict.js";

const UNEVEN = [
  ["missed", "sometimes-missed"],
  ["abstained", "sometimes-undecided"],
  ["unreached", "sometimes-unreached"],
] as const;

/**
 * Scores whether any case notices a planted defect, which never gives FAIL. With `confirms`, a catch
 * needs the further trials that `all` then holds.
 */
export function scoreDefect(rules: CatchRules, all: ArmTrials, confirms: boolean): Draft {
  const recorded = all.on(rules.defect.armId);
  const suspected = confirms
    ? replaySearch(rules, ({ armId, caseId, index }) =>
        all.ofCase(armId, caseId).find((trial) => trial.index === index),
      )
    : [];
  const byCase = new Map(suspected.map((one) => [one.theCase, one]));
  const results = recorded.map((one) => {
    const control = controlOf(rules, all, one);
    return confirms
      ? scoreByConfirmation(rules, one, control, byCase.get(one.case))
      : scoreByMajority(rules, one, control);
  });
  const catching = results.find(({ catchOutcome }) => catchOutcome === "caught");
  const doubts = doubtsOf(rules, recorded, rules.defect.expectationIds);
  return {
    ...doubts,
    state: catching ? "caught" : "missed",
    cases: results.map(({ score }) => score),
    reasons: [
      ...doubts.reasons,
      ...(catching ? unevenReasons(catching.score) : missReasons(rules, all, results, suspected)),
    ],
  };
}

export function countTrials(cases: readonly CaseScore[], state: OutcomeState): number {
  return cases.flatMap(({ trials }) => trials).filter((trial) => trial.state === state).length;
}

function unevenReasons(catching: CaseScore): Reason[] {
  return UNEVEN.flatMap(([state, code]) => {
    const count = countTrials([catching], state);
    return count > 0 ? { code, count, trials: catching.trials.length } : [];
  });
}

function missReasons(
  rules: CatchRules,
  all: ArmTrials,
  results: DefectCase[],
  suspected: SuspectedCatch[],
): Reason[] {
  const outage = outageIn(suspected);
  if (outage) return [{ code: "outage", caseId: outage.theCase.id }];
  const confirming = suspected.flatMap(({ trials }) => trials);
  return [...errorReasons(rules, confirming), missReason(rules, all, results)];
}

function missReason(rules: CatchRules, all: ArmTrials, results: DefectCase[]): Reason {
  const outcomes = new Map(results.map(({ score, catchOutcome }) => [score.caseId, catchOutcome]));
  // A case without trials is rightly skipped only where it fails without the defect.
  for (const theCase of rules.cases.filter(({ id }) => !outcomes.has(id))) {
    const control = controlOf(rules, all, { case: theCase, trials: [] });
    outcomes.set(theCase.id, control === "fails" ? "control-fails" : "incomplete");
  }
  const inCases = (wanted: CatchOutcome): string[] =>
    [...outcomes].filter(([, catchOutcome]) => catchOutcome === wanted).map(([caseId]) => caseId);

  const open = inCases("incomplete");
  if (open.length > 0)
    return { code: "defect-undecided", caseIds: rules.cases.length > 1 ? open : [] };
  const failingAnyway = inCases("control-fails");
  if (failingAnyway.length === outcomes.size) return { code: "fails-without-defect" };
  const unnoticed = results.filter(({ catchOutcome }) => catchOutcome === "unnoticed");
  return howUnnoticed(
    unnoticed.map(({ score }) => score),
    failingAnyway,
  );
}

function howUnnoticed(cases: CaseScore[], failingAnyway: string[]): Reason {
  const [first, ...others] = cases.flatMap(({ caseId, suspects = [] }) =>
    suspects
      .filter(({ status }) => status !== "control-fails")
      .slice(0, 1)
      .map(({ status, ...rounds }) => ({ caseId, rounds })),
  );
  const likewise = others.map(({ caseId }) => caseId);
  if (first) return { code: "may-be-chance", ...first, likewise, failingAnyway };
  const count = countTrials(cases, "caught");
  if (count > 0) return { code: "noticed-too-seldom", count, failingAnyway };
  if (countTrials(cases, "missed") > 0) return { code: "missed-though-shown", failingAnyway };
  const isUnexercised = countTrials(cases, "not-applicable") > 0;
  return { code: isUnexercised ? "missed-unexercised" : "missed", failingAnyway };
}
