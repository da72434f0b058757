import type { CriterionExpectation } from "@plumbline/contracts";
import { count } from "@plumbline/helpers";
import { type Grades, gradesOf, isOverruled, type Met } from "./grades.js";
import type { CasePair } from "./restate.js";

/** For each trial, whether it was met; `null` where the call failed and so left no answer. */
export type Row = { old: (Met | null)[]; now: (Met | null)[] };

/** What the labels say of a result that is compared without them. */
export type LabelsAside = {
  /** The judge saw a change, and with the labels there is none that way. */
  denyChange: boolean;
  /** They fail a new answer that the judge passed, so the case may be worse than the judge shows. */
  showLoss: boolean;
};

type Answers = readonly (Grades | null)[];

/**
 * A label on one run's answer alone would turn the judge's error into a change in the target, so
 * such a case goes by the judge's own levels in both runs. Nothing, where the labels can stand.
 */
export function withoutUnevenLabels(
  use: CriterionExpectation,
  pair: CasePair,
  row: Row,
): { row: Row; labelsAside: LabelsAside } | undefined {
  const now = pair.now.trials.map((trial, at) =>
    row.now[at] === null ? null : gradesOf(use, pair.now, pair.now, trial, use.id),
  );
  const old = pair.old.trials.map((trial, at) =>
    row.old[at] === null ? null : pair.regrade(use, trial),
  );
  if (![...old, ...now].some((one) => one && isOverruled(one))) return undefined;
  if (canStand(old, now)) return undefined;

  const changeBy = (read: (one: Grades) => Met): number => shareOf(now, read) - shareOf(old, read);
  const [judged, labelled] = [
    changeBy(({ judge }) => judge),
    changeBy(({ label, judge }) => label ?? judge),
  ];
  return {
    row: { old: levelsOf(old), now: levelsOf(now) },
    labelsAside: {
      denyChange: judged !== 0 && Math.sign(judged) !== Math.sign(labelled),
      showLoss:
        labelled < Math.min(0, judged) && now.some((one) => one?.judge && one.label === false),
    },
  };
}

/** Labels decide as much of one run as of the other, or prove a change whatever the rest is. */
function canStand(old: Answers, now: Answers): boolean {
  if ([old, now].some((answers) => answers.every((one) => one === null))) return true;
  const labelled = (answers: Answers): number =>
    shareOf(answers, ({ label }) => label !== undefined);
  const least = (answers: Answers): number => shareOf(answers, ({ label }) => label);
  const most = (answers: Answers): number => shareOf(answers, ({ label }) => label !== false);
  return labelled(old) === labelled(now) || most(now) < least(old) || most(old) < least(now);
}

function levelsOf(answers: Answers): Row["old"] {
  return answers.map((one) => (one === null ? null : one.judge));
}

function shareOf(answers: Answers, holds: (one: Grades) => Met): number {
  const given = answers.filter((one) => one !== null);
  return count(given, (one) => holds(one) === true) / given.length;
}
