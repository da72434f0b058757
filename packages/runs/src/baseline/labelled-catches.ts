import type { Case, CriterionExpectation } from "@plumbline/contracts";
import type { Change, TargetScore } from "@plumbline/eval-quality";
import type { ScoredRun } from "../score-run.js";
import { type Grades, gradesOf, isOverruled } from "./grades.js";
import { decidingText, type Side, type SideTrial, sidesOf } from "./sides.js";

type Answer = Grades & { use: CriterionExpectation; trial: SideTrial; text: string };

/** One case on one arm, in the run that caught the defect and in the run that missed it. */
type Sides = [caught: Side | undefined, missed: Side | undefined];

/**
 * Whether a defect is caught in one run alone because a label overrules the judge on an answer that
 * the other run did not give. It cannot be scored again by the judge alone: the labels chose which
 * trials were run.
 */
export function turnsOnLabel(
  { probeId, caseId }: Change,
  baseline: ScoredRun,
  run: ScoredRun,
  cases: ReadonlyMap<string, Case>,
): boolean {
  const [was, is] = [baseline, run].map(({ score }) =>
    score.defects.find(({ id }) => id === probeId),
  );
  if (caseId !== undefined || !was || !is) return false;
  const isLost = was.state === "caught";
  const catching = new Set(
    (isLost ? was : is).cases.flatMap((one) => (one.state === "caught" ? one.caseId : [])),
  );
  const pairs = [...cases].filter(([id, old]) => catching.has(isLost ? old.id : id));
  const sidesOn = (before: TargetScore, after: TargetScore): Sides[] => {
    const [earlier, later] = [sidesOf(baseline, before), sidesOf(run, after)];
    return pairs.map(([id, old]) =>
      isLost ? [earlier.get(old.id), later.get(id)] : [later.get(id), earlier.get(old.id)],
    );
  };
  const controls = run.score.unchanged.flatMap((after) =>
    baseline.score.unchanged.flatMap((before) =>
      before.id === after.id ? [sidesOn(before, after)] : [],
    ),
  );
  const isSwayed = (planted: Sides, at: number): boolean =>
    swaysDefect(planted) || controls.some(({ [at]: clean }) => clean && swaysControl(clean));
  return pairs.length > 0 && sidesOn(was, is).every(isSwayed);
}

/** Labels alone failed the defect's answers in one run, or one passed an answer in the other. */
function swaysDefect([caught, missed]: Sides): boolean {
  const failing = unevenLabels(caught, missed).filter(({ label }) => !label);
  const isAllThatFailed = caught?.trials.every((trial) =>
    trial.failed.every((id) => failing.some((one) => one.trial === trial && one.use.id === id)),
  );
  return (
    (failing.length > 0 && isAllThatFailed) || unevenLabels(missed, caught).some((one) => one.label)
  );
}

/** A case catches nothing unless it passes without the defect. */
function swaysControl([caught, missed]: Sides): boolean {
  return (
    unevenLabels(caught, missed).some(({ label }) => label) ||
    unevenLabels(missed, caught).some(({ label }) => !label)
  );
}

/** The answers on which a label overrules the judge, where the other run has neither the answer nor a label. */
function unevenLabels(side: Side | undefined, other: Side | undefined): Answer[] {
  const others = answersOf(other);
  return answersOf(side).filter(
    (one) =>
      isOverruled(one) &&
      !others.some(
        ({ use, text, label }) =>
          use.criterionKey === one.use.criterionKey && (text === one.text || label !== undefined),
      ),
  );
}

/** By the labels that its own run stored, since those decided its catches. */
function answersOf(side: Side | undefined): Answer[] {
  if (!side) return [];
  const uses = side.case.expectations.filter((one) => one.kind === "criterion");
  return uses.flatMap((use) =>
    side.trials.map((trial) => ({
      ...gradesOf(use, side, side, trial, use.id),
      use,
      trial,
      text: decidingText(use, side.run, side, trial),
    })),
  );
}
