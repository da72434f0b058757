import { nameOfExpectation } from "@plumbline/contracts";
import {
  excerpt,
  formatCount,
  formatList,
  formatPercent,
  formatRateAndMinimum,
  plural,
} from "@plumbline/display";
import type { Rate, Reason, Rounds } from "./reason.js";

const MOST_NAMES = 5;

/**
 * A reason, warning or weakness as a sentence for people. The wording may change in any release.
 *
 * @example
 * run.score?.reasons.map(describeReason); // ["2 of 40 cases failed: refund-3, refund-9"]
 */
export function describeReason(reason: Reason): string {
  return reason.about === undefined ? sentenceOf(reason) : `${reason.about}: ${sentenceOf(reason)}`;
}

/** What further trials showed of an expectation that failed with a defect. */
export function describeRounds(tried: Rounds & { status?: string }): string {
  const { rounds, failedWithDefect, failedWithout, status } = tried;
  const name = nameOf(tried);
  if (rounds === 0)
    return `${name} ${status === "control-fails" ? "fails without the defect too" : "was not tried again"}`;
  return `${name} failed ${failedWithDefect} of ${plural(rounds, "further trial")} with the defect, and ${failedWithout} of ${rounds} without it`;
}

/** `pass rate 75%, minimum 80%`. */
export function describeRate({ rate, isCorrected, minimum }: Rate): string {
  const [reached, needed] = formatRateAndMinimum(rate, minimum);
  return `${isCorrected ? "corrected " : ""}pass rate ${reached}, minimum ${needed}`;
}

function sentenceOf(reason: Reason): string {
  switch (reason.code) {
    case "not-scored": {
      const { of, problem, caseId, index, others } = reason;
      const place = `${caseId === undefined ? "" : `case ${caseId}, `}trial ${index}`;
      const where = `(${place}${others > 0 ? ` and ${formatCount(others)} more` : ""})`;
      return of ? `${nameOf(of)} was not scored ${where}: ${problem}` : `${problem} ${where}`;
    }
    case "more-problems":
      return plural(reason.count, "further problem");
    case "repeated-trial":
      return `trial ${reason.index} is recorded twice`;
    case "no-trials":
      return `no trial is recorded${listed(" for ", reason.caseIds)}`;
    case "defect-undecided":
      return `too few trials were scored${listed(" in ", reason.caseIds)}, with the defect or without it`;
    case "outage":
      return `${reason.caseId} passed at first and then kept failing without the defect too, so the target may be down; check it, and start a new run`;
    case "nothing-to-score":
      return "there is nothing to score";
    case "preflight-failed":
      return `preflight failed: ${reason.problem}`;
    case "witness-unscoped":
    case "witness-failed":
      return reason.problem;
    case "finding-off-signature":
      return `in ${plural(reason.count, "trial")} a finding cites only calls that do not show the defect's signature; the signature is wrong, or the finding is about something else`;

    case "cases-failed":
      return `${formatCount(reason.caseIds.length)} of ${plural(reason.cases, "case")} failed${describeRates(reason.rates)}: ${someOf(reason.caseIds)}`;
    case "labels-show-failures":
      return `the labels show failures that the judge passes${describeRates(reason.rates)}`;
    case "expectations-failed":
      return `${failedIn(reason)}; the target fails this, or the check is wrong`;
    case "known-defect":
      return `BEFORE STATE: the known defect shows; ${failedIn(reason)}`;
    case "minor-failure":
      return `${failedIn(reason)}; that is below the severity floor`;
    case "fail-recommended":
      return "the evaluator recommends FAIL";
    case "concerns-recommended":
      return "the evaluator recommends CONCERNS";

    case "trials-missing":
      return `${plural(reason.count, "planned trial")} did not run`;
    case "stopped-early":
      return `only ${formatCount(reason.cases)} of ${plural(reason.of, "case")} ran, too few to show whether the minimum pass rate is met`;
    case "labels-doubt-pass":
      return `the judge's errors on earlier labels suggest that the minimum is missed${describeRates(reason.rates)}; a random sample of this run's outputs would decide it`;
    case "few-trials":
      return `${plural(reason.trials, "trial")}, below the minimum of ${reason.minimum}`;
    case "not-judged":
      return `the evaluator did not judge ${someOf(reason.expectationIds)}`;
    case "not-reached":
      return `no call reached the steps of ${someOf(reason.expectationIds)}`;
    case "unsure-findings":
      return `the evaluator reported ${plural(reason.count, "finding")} with a confidence below ${reason.threshold}`;
    case "unexplained-findings":
      return `the evaluator reported ${plural(reason.count, "finding")} that no expectation accounts for`;
    case "disagreement":
      return `the evaluator and the written check disagree on ${someOf(reason.expectationIds)}`;
    case "coverage-gap":
      return `the contract has the coverage gap ${reason.rule}`;

    case "fails-without-defect":
      return "the target fails without the defect too, so a failure shows nothing";
    case "missed":
      return `nothing noticed the defect${asideOf(reason)}`;
    case "missed-though-shown":
      return `the defect showed and nothing noticed it${asideOf(reason)}`;
    case "missed-unexercised":
      return `no call exercised the defect${asideOf(reason)}`;
    case "noticed-too-seldom":
      return `the defect was noticed in ${plural(reason.count, "trial")}, too few for a catch${asideOf(reason)}`;
    case "may-be-chance":
      return `a failure with the defect may be chance: in ${reason.caseId}, ${describeRounds(reason.rounds)}${listed("; likewise ", reason.likewise)}${asideOf(reason)}`;
    case "sometimes-missed":
      return `${inSome(reason)} the defect showed and nothing noticed`;
    case "sometimes-undecided":
      return `${inSome(reason)} there was no judgment, or no evidence to judge`;
    case "sometimes-unreached":
      return `${inSome(reason)} no call reached the steps that are checked`;
    case "games-nothing":
      return `the lazy answer does not fool ${reason.expectationId}, so it games nothing`;

    case "defects-missed":
      return `${formatCount(reason.defectIds.length)} of ${plural(reason.defects, "planted defect")} went unnoticed: ${someOf(reason.defectIds)}`;
    case "class-below-floor":
      return `${reason.caught} of ${plural(reason.defects, "planted defect")} of the class ${reason.class} caught, where ${formatPercent(reason.floor)} must be; missed: ${someOf(reason.defectIds)}`;
    case "class-untested":
      return `the ${reason.class} class has a floor of ${reason.floor} and nothing to test it`;
    case "example":
      return `${reason.expectationId} expected ${reason.expected}; got ${reason.actual}`;
    case "held-out":
      return "held out, so the reason is not shown";
    case "stored":
      return reason.text;
  }
}

function nameOf({ expectationId: id, description }: NonNullable<Rate["of"]>): string {
  return nameOfExpectation({ id, description: excerpt(description) });
}

function someOf(ids: readonly string[]): string {
  return formatList(ids, MOST_NAMES);
}

function listed(lead: string, ids: readonly string[]): string {
  return ids.length > 0 ? lead + someOf(ids) : "";
}

function describeRates(rates: readonly Rate[]): string {
  const parts = rates.map((one) => {
    const name = one.of ? nameOf(one.of) : one.isRest && "the other expectations";
    return name ? `${name}: ${describeRate(one)}` : describeRate(one);
  });
  const more = parts.length > MOST_NAMES ? `; and ${parts.length - MOST_NAMES} more` : "";
  return parts.length > 0 ? ` (${parts.slice(0, MOST_NAMES).join("; ")}${more})` : "";
}

function failedIn(reason: { expectationIds: string[]; failed: number; trials: number }): string {
  return `${someOf(reason.expectationIds)} failed in ${reason.failed} of ${plural(reason.trials, "trial")}`;
}

function asideOf({ failingAnyway: ids }: { failingAnyway: string[] }): string {
  return ids.length > 0 ? `; the target fails ${someOf(ids)} without the defect too` : "";
}

function inSome({ count, trials }: { count: number; trials: number }): string {
  return `in ${count} of ${plural(trials, "trial")}`;
}
