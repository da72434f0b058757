import { type Arm, type Case, type Evaluation, hasMadeUpId } from "@plumbline/contracts";
import {
  isPrecondition,
  MAX_ROUNDS,
  type PassCount,
  type TrialResult,
  tallyControl,
} from "@plumbline/eval-quality";
import { allFinished } from "@plumbline/helpers";
import type { LeftOut, MutationReport } from "@plumbline/runs";
import { plannedTrial, trialsOf } from "../execution/plan.js";
import type { RunTrial } from "./trial-runner.js";

/** An expectation that has failed this many times more than it has passed is tried no further. */
const FAILURES_AHEAD = 3;
const MOST_RETRIALS = 8;

/** How a case does without a mutant. */
export type Control = {
  theCase: Case;
  results: TrialResult[];
  /** The expectations that may kill a mutant. With none, the whole case is left out. */
  expectationIds: string[];
  leftOut: LeftOut[];
};

export function unmutatedArmOf({ arms }: Evaluation): Arm {
  const clean = arms.find(({ source }) => source.kind === "clean");
  return clean ?? { id: "unmutated", source: { kind: "clean" } };
}

/**
 * Runs a case without a mutant, and leaves out each expectation that passes no more often than it
 * fails. One that fails is tried again first, so that a failure by chance lets no mutant survive.
 */
export async function runControl(
  evaluation: Evaluation,
  theCase: Case,
  run: RunTrial,
): Promise<Control> {
  const { trials } = evaluation;
  const arm = unmutatedArmOf(evaluation);
  const results = await allFinished(trialsOf(arm, theCase, trials).map(run));
  const tally = (): [string, PassCount][] => [...tallyControl(theCase, results)];
  let counts = tally();
  for (let retrial = 1; retrial <= MOST_RETRIALS && counts.some(isUnsettled); retrial++) {
    // Numbered past the confirming trials, which must not reuse a grade that was seen here.
    results.push(await run(plannedTrial(arm, theCase, trials + MAX_ROUNDS + retrial)));
    counts = tally();
  }

  const unnamed = theCase.expectations.filter(hasMadeUpId);
  const leftOut = counts
    .filter(([, { passed, failed }]) => passed <= failed)
    .map(
      ([expectationId, { passed }]): LeftOut => ({
        caseId: theCase.id,
        expectationId,
        description: unnamed.find(({ id }) => id === expectationId)?.description,
        reason: passed === 0 ? "failing" : "flaky",
      }),
    );
  const kept = counts.filter(([, { passed, failed }]) => passed > failed).map(([id]) => id);
  // A case that can now only say that the call worked would make every survivor look tested.
  const checksAnswer = theCase.expectations.some(
    (one) => kept.includes(one.id) && !isPrecondition(one),
  );
  const expectationIds = leftOut.length === 0 || checksAnswer ? kept : [];
  return { theCase, results, expectationIds, leftOut };
}

export function isUsable({ expectationIds }: Control): boolean {
  return expectationIds.length > 0;
}

/** What a report says was left out. */
export function leftOutOf(
  controls: readonly Control[],
): Pick<MutationReport, "failingCases" | "flakyCases" | "leftOutExpectations"> {
  const unusable = controls.filter((control) => !isUsable(control));
  const fails = ({ leftOut }: Control): boolean =>
    leftOut.some(({ reason }) => reason === "failing");
  const idsOf = (some: Control[]): string[] => some.map(({ theCase }) => theCase.id).sort();
  return {
    failingCases: idsOf(unusable.filter(fails)),
    flakyCases: idsOf(unusable.filter((control) => !fails(control))),
    leftOutExpectations: controls.filter(isUsable).flatMap(({ leftOut }) => leftOut),
  };
}

function isUnsettled([, { passed, failed }]: [string, PassCount]): boolean {
  return failed > 0 && passed <= failed && failed - passed < FAILURES_AHEAD;
}
