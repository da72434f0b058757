import type { Criterion, Evaluation, Label } from "@plumbline/contracts";
import { count, sumBy } from "@plumbline/helpers";
import {
  applyGate,
  type Gate,
  measureAgreement,
  type Pair,
  readLabels,
} from "@plumbline/judge-calibration";
import { callsToGrade } from "./count.js";
import { type Calibrated, changedSettings, measuredOn } from "./criterion-status.js";
import { isSameRubric, labelFinder } from "./since-calibration.js";

/** What further labels can do for today's gate. */
export type Settling =
  /** `more` labels would settle every rule of it, if the judge matched them all. */
  | { outlook: "open"; more: number; isCalibrated: boolean }
  /** `fails` calls for a better judge, and `too-alike` for labels of another level. */
  | { outlook: "settled" | "fails" | "too-alike" | "unprovable" };

/**
 * Takes the labels since the calibration for matched. It knows nothing of the judge's answers to
 * them, which would tell the labeller whether to undo.
 */
export function labelsToSettle(
  today: Evaluation,
  criterion: Criterion,
  calibrated: Calibrated | undefined,
  env: NodeJS.ProcessEnv = process.env,
): Settling {
  const answers = answersTo(today, criterion, calibrated, env);
  const pairOf = (label: Label): Pair => {
    const [expected, actual] = [label.expectedLevel, answers.get(label)];
    return { expected, actual: actual === undefined ? expected : actual };
  };
  const tests = testsOf(criterion);
  const [known, hoped] = [tests.filter((label) => answers.has(label)), tests].map((labels) =>
    readPairs(criterion, labels.map(pairOf), today.calibration),
  ) as [Read, Read];

  if (known.isSettled) return { outlook: "settled" };
  if (known.standing === "below") return { outlook: "fails" };
  const more = hoped.isSettled ? 0 : hoped.moreLabels;
  if (more !== null) return { outlook: "open", more, isCalibrated: answers.size > 0 };
  if (hoped.failures.every(({ rule }) => rule === "no-labels" || rule === "lower-bound"))
    return { outlook: "unprovable" };
  const hasMiss = tests.map(pairOf).some(({ expected, actual }) => expected !== actual);
  return { outlook: hasMiss ? "fails" : "too-alike" };
}

/** The labels that today's judge has given no level for, under today's rubrics. */
export function countUnasked(
  today: Evaluation,
  calibrated: Calibrated | undefined,
  env: NodeJS.ProcessEnv = process.env,
): number {
  return sumBy(today.criteria, (criterion) => {
    const answers = answersTo(today, criterion, calibrated, env);
    return count(testsOf(criterion), (label) => typeof answers.get(label) !== "number");
  });
}

type Read = ReturnType<typeof readLabels> & ReturnType<typeof applyGate> & { isSettled: boolean };

function readPairs(
  { levels: anchors, passLevel, compares }: Criterion,
  pairs: Pair[],
  gate: Gate,
): Read {
  const levels = anchors.map(({ level }) => level);
  const measured = { levels, passLevel, compares, statistics: measureAgreement({ levels, pairs }) };
  const read = { ...readLabels(measured, gate), ...applyGate(measured, gate) };
  return { ...read, isSettled: read.passed && read.standing === "above" };
}

/** No judge is asked about two answers that are the same. */
function testsOf(criterion: Criterion): Label[] {
  return criterion.labels.filter(({ example }) => callsToGrade(criterion, example) > 0);
}

/** A new gate leaves the answers standing. A new judge or rubric does not. */
function answersTo(
  today: Evaluation,
  criterion: Criterion,
  calibrated: Calibrated | undefined,
  env: NodeJS.ProcessEnv,
): Map<Label, number | null> {
  const holds = calibrated && !changedSettings(today, calibrated, env).includes("judge");
  const found = holds && measuredOn(criterion, calibrated);
  if (!found || !isSameRubric(found.stored, criterion)) return new Map();
  const find = labelFinder(criterion);
  return new Map(
    found.stored.labels.flatMap((stored, index) => {
      const [label, answer] = [find(stored), found.study.items[index]];
      return label && answer ? [[label, answer.actual]] : [];
    }),
  );
}
