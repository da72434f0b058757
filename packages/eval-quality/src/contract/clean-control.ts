import type { Contract, Probe } from "@plumbline/contracts";
import type { Reason } from "../reason.js";
import type { CaseTrials } from "../score/arm-trials.js";
import { failedIds, isFailing, scoreTarget } from "../score/target.js";
import type { Draft } from "../score/verdict.js";
import { type Failure, failuresIn, findingsIn, isCounted } from "../trial/result.js";
import type { Rules } from "../trial/tally.js";
import { reachesFloor } from "./policy.js";

/** Scores a probe that expects its arm to pass, as the cases would be if they had only its oracles. */
export function scoreCleanControl(
  rules: Rules,
  { probes, policy }: Contract,
  probe: Probe,
  recorded: CaseTrials[],
  beforeState: boolean,
): Draft {
  const isUncovered = ({ expectationId }: Failure): boolean =>
    !probes.some(
      (one) => one.armId === probe.armId && isCounted(expectationId, one.expectationIds),
    );
  const draft = scoreTarget(
    rules,
    recorded.map((one) => narrowed(one, probe, isUncovered)),
  );

  const trials = draft.cases.flatMap((one) => one.trials);
  const failing = trials.filter(({ failures }) => failures.some(isFailing));
  const serious = failedIds(failing, (one) => isFailing(one) && reachesFloor(one, policy));
  const code = serious.length > 0 ? "expectations-failed" : "minor-failure";
  const failed: Reason = {
    code: beforeState && probe.knownDefect ? "known-defect" : code,
    expectationIds: failedIds(failing, isFailing),
    failed: failing.length,
    trials: trials.length,
  };
  const expectationIds = failedIds(
    recorded.flatMap((one) => one.trials),
    (failure) => failure.status === "not-attempted" && isUncovered(failure),
  );
  const unjudged: Reason[] =
    expectationIds.length > 0 ? [{ code: "not-judged", expectationIds }] : [];
  return {
    ...draft,
    reasons: draft.reasons.map((reason) => (reason.code === "cases-failed" ? failed : reason)),
    warnings: [...unjudged, ...draft.warnings],
  };
}

/**
 * A control answers for its own oracles, and for any failure that no other control would see: a
 * target that fails an oracle must not pass for want of a probe.
 */
function narrowed(
  { case: theCase, trials }: CaseTrials,
  { expectationIds: own }: Probe,
  isUncovered: (failure: Failure) => boolean,
): CaseTrials {
  const counted = own && [
    ...own,
    ...failedIds(trials, (one) => one.status !== "not-attempted" && isUncovered(one)),
    ...trials.flatMap(({ importedFor, findings }) =>
      importedFor ? findings.flatMap(({ expectationId }) => expectationId ?? []) : [],
    ),
  ];
  return {
    case: {
      ...theCase,
      expectations: theCase.expectations.filter(({ id }) => isCounted(id, counted)),
    },
    trials: trials.map((trial) => ({
      ...trial,
      failures: failuresIn(trial, counted),
      findings: findingsIn(trial, counted),
      disagreements: trial.disagreements.filter((id) => isCounted(id, own)),
    })),
  };
}
