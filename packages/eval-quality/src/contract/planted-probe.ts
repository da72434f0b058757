import type { Probe } from "@plumbline/contracts";
import type { Reason } from "../reason.js";
import type { ArmTrials } from "../score/arm-trials.js";
import { countTrials, scoreDefect } from "../score/defect.js";
import type { Draft } from "../score/verdict.js";
import { failuresIn, type TrialResult } from "../trial/result.js";
import { isMajority, type Rules } from "../trial/tally.js";
import { voteOf } from "./signature.js";

/** Scores a probe that expects the evaluation to notice that its arm fails. */
export function scorePlantedProbe(
  rules: Rules,
  probe: Probe,
  all: ArmTrials,
  confirms: boolean,
): Draft {
  const vote = voteOf(probe, rules.cases);
  const hasControl = probe.controlArmId !== undefined;
  const scored = scoreDefect({ ...rules, defect: probe, vote }, all, confirms && hasControl);
  const trials = all.on(probe.armId).flatMap((one) => one.trials);
  const draft = withNaiveOracle(scored, rules, probe, trials);

  const unscored = trials.filter(({ errors }) => errors[0]?.state === "infrastructure-error");
  const count = countTrials(draft.cases, "infrastructure-error") - unscored.length;
  const offSignature: Reason[] = count > 0 ? [{ code: "finding-off-signature", count }] : [];
  return { ...draft, reasons: [...draft.reasons, ...offSignature] };
}

/** A lazy answer that fails the naive oracle too games nothing, so noticing it is no catch. */
function withNaiveOracle(draft: Draft, rules: Rules, probe: Probe, trials: TrialResult[]): Draft {
  const { naiveExpectationId: expectationId } = probe;
  if (expectationId === undefined || draft.state !== "caught") return draft;
  // An evaluator need not judge the naive oracle; its own check then speaks for it.
  const fools = (trial: TrialResult): boolean =>
    failuresIn(trial, [expectationId]).every(
      ({ status }) => status === "not-attempted" && !trial.disagreements.includes(expectationId),
    );
  if (isMajority(rules, trials.filter(fools).length, trials.length)) return draft;
  return {
    ...draft,
    state: "missed",
    cases: draft.cases.map((one) => (one.state === "caught" ? { ...one, state: "missed" } : one)),
    reasons: [{ code: "games-nothing", expectationId }, ...draft.reasons],
  };
}
