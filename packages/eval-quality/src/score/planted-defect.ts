import { canBeConfirmed, outageIn, replaySearch } from "../catch/search.js";
import type { SuspectedCatch } from "../catch/suspected-catch.js";
import { describeOutage, describeSuspect } from "../catch/wording.js";
import { counted, someOf } from "../wording.js";
import {
  controlOutcome,
  type DefectCase,
  isFailing,
  type Standing,
  scoreConfirmedCase,
  scoreDefectCase,
} from "./defect-case.js";
import {
  findingReasons,
  findingsIn,
  type ProbeContext,
  type ProbeOutcome,
  voidingReasons,
} from "./probe-outcome.js";
import type { OutcomeState } from "./result.js";
import { among } from "./tally.js";
import { type Reason, reason } from "./verdict.js";

/** Scores a probe that expects the evaluation to notice that its arm fails. It never gives FAIL. */
export function scorePlantedDefect(context: ProbeContext): ProbeOutcome {
  const { evaluation, probe, recorded } = context;
  const suspected = suspectedCatches(context);
  const byCase = new Map(suspected?.map((one) => [one.theCase, one]));
  const results = recorded.map((trials) =>
    suspected
      ? scoreConfirmedCase(context, trials, byCase.get(trials.case))
      : scoreDefectCase(context, trials),
  );
  const catching = results.find(({ standing }) => standing === "caught");
  const findings = recorded.flatMap(({ trials }) =>
    trials.flatMap((trial) => findingsIn(trial, among(probe.expectationIds))),
  );
  const cases = results.map(({ score }) => score);
  return {
    state: catching ? "caught" : "missed",
    cases,
    reasons: [
      ...strayClaimReasons(context, results),
      ...(catching ? unevenCatchReasons(catching) : missReasons(context, results, suspected ?? [])),
      ...findingReasons(evaluation, findings),
    ],
    warnings: [],
    trialCount: (catching?.score ?? cases[0])?.trials.length ?? evaluation.trials,
  };
}

/** Nothing where the run has no confirming trials, or the probe can have none. */
function suspectedCatches(context: ProbeContext): SuspectedCatch[] | undefined {
  const { evaluation, probe, sets, confirmsCatches } = context;
  if (!confirmsCatches || !canBeConfirmed(evaluation, probe)) return undefined;
  return replaySearch(
    evaluation,
    probe,
    ({ armId, caseId, index }) =>
      sets.onArm(armId, caseId).find(({ record }) => record.index === index)?.record,
  );
}

function countTrials(results: DefectCase[], state: OutcomeState): number {
  return results.flatMap(({ score }) => score.trials).filter((trial) => trial.state === state)
    .length;
}

function strayClaimReasons({ recorded }: ProbeContext, results: DefectCase[]): Reason[] {
  const voided = recorded
    .flatMap(({ trials }) => trials)
    .filter(({ errors }) => errors[0]?.state === "infrastructure-error");
  const stray = countTrials(results, "infrastructure-error") - voided.length;
  if (stray === 0) return [];
  const text = `in ${counted(stray, "trial")} a finding cites only calls that do not show the defect's signature; the signature is wrong, or the finding is about something else`;
  return [reason("Invalid", text)];
}

function unevenCatchReasons(catching: DefectCase): Reason[] {
  const total = counted(catching.score.trials.length, "trial");
  const naming = (state: OutcomeState, text: string): Reason[] => {
    const count = countTrials([catching], state);
    return count > 0 ? [reason("CONCERNS", `in ${count} of ${total} ${text}`)] : [];
  };
  return [
    ...naming("missed", "the defect showed and nothing noticed"),
    ...naming("abstained", "there was no judgment, or no evidence to judge"),
    ...naming("unreached", "no call reached the oracle's steps"),
  ];
}

function missReasons(
  context: ProbeContext,
  results: DefectCase[],
  suspected: SuspectedCatch[],
): Reason[] {
  const outage = outageIn(suspected);
  if (outage) return [reason("Invalid", describeOutage(outage))];
  const confirming = suspected.flatMap(({ trials }) => trials);
  return [...voidingReasons(context.evaluation, confirming), missReason(context, results)];
}

function missReason(context: ProbeContext, results: DefectCase[]): Reason {
  const { evaluation, probe } = context;
  const standings = standingsOf(context, results);
  const inCases = (wanted: Standing): string[] =>
    [...standings].filter(([, standing]) => standing === wanted).map(([caseId]) => caseId);

  const open = inCases("incomplete");
  if (open.length > 0) {
    const where = evaluation.cases.length > 1 ? ` in ${someOf(open)}` : "";
    return reason("Invalid", `too few trials were scored${where}, with the defect or without it`);
  }
  const concern = (text: string): Reason => reason("CONCERNS", text);
  if (inCases("naive-fails").length > 0) {
    return concern(
      `the lazy answer does not fool ${probe.naiveExpectationId}, so it games nothing`,
    );
  }
  const broken = inCases("control-fails");
  if (broken.length === standings.size) {
    return concern("the target fails without the defect too, so a failure shows nothing");
  }
  const aside =
    broken.length > 0 ? `; the target fails ${someOf(broken)} without the defect too` : "";
  return concern(`${howUnnoticed(results.filter((one) => one.standing === "unnoticed"))}${aside}`);
}

/** A case without records is rightly skipped only where it fails without the defect. */
function standingsOf(context: ProbeContext, results: DefectCase[]): Map<string, Standing> {
  const standings = new Map(results.map(({ score, standing }) => [score.caseId, standing]));
  for (const theCase of context.evaluation.cases) {
    if (standings.has(theCase.id)) continue;
    const control = controlOutcome(context, { case: theCase, trials: [] });
    standings.set(theCase.id, isFailing(control) ? "control-fails" : "incomplete");
  }
  return standings;
}

function howUnnoticed(results: DefectCase[]): string {
  const [first, ...others] = results.flatMap(({ score: { caseId, suspects = [] } }) => {
    const suspect = suspects.find(({ status }) => status !== "control-fails");
    return suspect ? { caseId, suspect } : [];
  });
  if (first) {
    const more =
      others.length > 0 ? `; likewise ${someOf(others.map(({ caseId }) => caseId))}` : "";
    return `a failure with the defect may be chance: in ${first.caseId}, ${describeSuspect(first.suspect)}${more}`;
  }
  const caught = countTrials(results, "caught");
  if (caught > 0)
    return `the defect was noticed in ${counted(caught, "trial")}, too few for a catch`;
  if (countTrials(results, "missed") > 0) return "the defect showed and nothing noticed it";
  if (countTrials(results, "not-applicable") > 0) return "no call exercised the defect";
  return "nothing noticed the defect";
}
