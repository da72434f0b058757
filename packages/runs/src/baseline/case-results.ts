import type { CriterionExpectation, Expectation } from "@plumbline/contracts";
import {
  type Change,
  isPrecondition,
  type PairedExpectation,
  type PairedResults,
  type Passes,
  type TargetScore,
} from "@plumbline/eval-quality";
import type { Naming } from "./expectation-names.js";
import { hasLabels } from "./grades.js";
import { isDelegated } from "./judges.js";
import { type LabelsAside, type Row, withoutUnevenLabels } from "./labels.js";
import { type CasePair, counts } from "./restate.js";
import { decidingText, type Side } from "./sides.js";

/** These read a number as a quantity, and not as an ID or a time. */
const READS_NUMBERS = /"op":"(?:less-than|greater-than|count-tolerance|ordering)"/;

export type ExpectationResult = PairedExpectation & {
  /** What it is, in words that hold for every case that shares it. */
  about: string;
  /** How what it reads differs between the runs' first trials: the empty text where it repeats. */
  difference(): string;
  /** Set where the judge's own levels are compared, though a label overrules one. */
  labelsAside?: LabelsAside;
  /** Today's labels give the baseline another result than the one it stored. */
  isRelabelled?: boolean;
};

/** An expectation whose result in the baseline says nothing about today's. */
export type Incomparable = ReturnType<Naming> & {
  why: "input" | "check" | "columns" | "redacted" | "rubric" | "judge" | "label" | "new";
  /** It passed then and fails now, so a regression may lie behind it. */
  hasTurned: boolean;
};

export type CaseResults = Omit<PairedResults, "expectations"> & {
  expectations: ExpectationResult[];
  incomparable: Incomparable[];
};

/** Each case's results in both runs, by today's expectations. */
export function resultsOf(
  pairs: readonly CasePair[],
  control: TargetScore,
  nameOf: Naming,
): CaseResults[] {
  // A rule holds for every case, so its rate is not taken over only those that broke it.
  const rules = new Set(pairs.flatMap(rulesBroken));
  return pairs.map((pair) => resultsOfCase(pair, rules, control, nameOf));
}

/**
 * Whether the labels deny a change: of one case, or of a rate in every case that fell. Such a case
 * still counts in the rate, or the judge's errors would be taken out in one direction only.
 */
export function deniedByLabels(results: readonly CaseResults[]): (change: Change) => boolean {
  const all = results.flatMap(({ probeId, caseId, expectations }) =>
    expectations.map((one) => ({ ...one, probeId, caseId })),
  );
  const denied = new Set(
    all
      .filter(({ labelsAside }) => labelsAside?.denyChange)
      .map(({ probeId, caseId, id }) => JSON.stringify([probeId, caseId, id])),
  );
  return ({ probeId, caseId, expectationId }) => {
    if (caseId !== undefined) return denied.has(JSON.stringify([probeId, caseId, expectationId]));
    const falls = all.filter(
      (one) =>
        one.probeId === probeId &&
        one.id === (expectationId ?? one.id) &&
        isFall(one.baseline, one.current),
    );
    return falls.length > 0 && falls.every(({ labelsAside }) => labelsAside?.denyChange);
  };
}

function resultsOfCase(
  pair: CasePair,
  rules: ReadonlySet<string>,
  control: TargetScore,
  nameOf: Naming,
): CaseResults {
  const { old, now } = pair;
  const own = expectationsOf(pair, control);
  const callsFailed = old.trials.map((trial) =>
    now.case.expectations.some((one) => isPrecondition(one) && pair.restate(one, trial) === false),
  );
  const rowOf = (expectation: Expectation): Row => ({
    old: old.trials.map((trial, at) =>
      callsFailed[at] && !isPrecondition(expectation) ? null : pair.restate(expectation, trial),
    ),
    now: now.trials.map((trial) =>
      counts(expectation, now, trial) ? !trial.failed.includes(expectation.id) : null,
    ),
  });

  const rows: Row[] = [];
  const expectations: ExpectationResult[] = [];
  const incomparable: Incomparable[] = [];
  const add = (row: Row, result: Omit<ExpectationResult, "baseline" | "current">): void => {
    const [baseline, current] = [passesIn(row.old), passesIn(row.now)];
    rows.push(row);
    if (baseline.trials > 0 && current.trials > 0)
      expectations.push({ ...result, baseline, current });
  };
  for (const expectation of own) {
    const labelled = rowOf(expectation);
    const usesLabels =
      expectation.kind === "criterion" &&
      hasLabels(expectation, now.run.evaluation) &&
      pair.asksTheSame(expectation);
    const uneven = usesLabels ? withoutUnevenLabels(expectation, pair, labelled) : undefined;
    const row = uneven?.row ?? labelled;
    const words = nameOf(expectation);
    if ([...row.old, ...row.now].includes(undefined)) {
      incomparable.push({ ...words, ...whyIncomparable(expectation, pair, labelled) });
    } else {
      const difference = (): string =>
        wordDifference(steadyText(expectation, pair, old), steadyText(expectation, pair, now));
      add(row, {
        ...words,
        isStrict: isStrict(expectation, now),
        difference,
        labelsAside: uneven?.labelsAside,
        isRelabelled: usesLabels && !uneven && isRelabelled(expectation, pair),
      });
    }
  }
  for (const id of rules) {
    const row = {
      old: old.trials.map((trial) => pair.restateRule(id, trial)),
      now: now.trials.map(({ failed }) => !failed.includes(id)),
    };
    if (!row.old.includes(undefined))
      add(row, { id, name: id, about: id, isStrict: true, difference: () => "" });
  }
  return {
    probeId: control.id,
    caseId: now.case.id,
    baseline: shareOf(old, (at) => rows.every((row) => row.old[at] !== false)),
    current: shareOf(now, (at) => rows.every((row) => row.now[at] !== false)),
    expectations,
    incomparable,
  };
}

/** A control answers for its own expectations, those that no other has, and any that it failed. */
function expectationsOf(
  { old, now }: CasePair,
  { id: probeId, armId }: TargetScore,
): Expectation[] {
  const controls = (now.run.evaluation.contract?.probes ?? []).filter(
    (probe) => probe.armId === armId,
  );
  return now.case.expectations.filter(({ id }) => {
    const owners = controls.filter(({ expectationIds }) => expectationIds?.includes(id) ?? true);
    if (owners.length === 0 || owners.some((probe) => probe.id === probeId)) return true;
    return [...old.trials, ...now.trials].some(({ failed }) => failed.includes(id));
  });
}

/** Failures that belong to no written expectation. */
function rulesBroken({ old, now }: CasePair): string[] {
  return [old, now].flatMap(({ trials, case: { expectations } }) =>
    trials
      .flatMap(({ failed }) => failed)
      .filter((failed) => !expectations.some(({ id }) => id === failed)),
  );
}

/** A failed call counts against every expectation's minimum. */
function isStrict(expectation: Expectation, { run, case: { expectations } }: Side): boolean {
  const demandsAll = ({ minimumPassRate }: Expectation): boolean =>
    (minimumPassRate ?? run.evaluation.minimumPassRate) === 1;
  return isPrecondition(expectation) ? expectations.some(demandsAll) : demandsAll(expectation);
}

function isRelabelled(use: CriterionExpectation, pair: CasePair): boolean {
  const earlier = pair.counterpartOf(use);
  return pair.old.trials.some((trial) => {
    const { label } = pair.regrade(use, trial);
    return earlier !== undefined && label === trial.failed.includes(earlier.id);
  });
}

function whyIncomparable(
  expectation: Expectation,
  pair: CasePair,
  row: Row,
): Pick<Incomparable, "why" | "hasTurned"> {
  const earlier = pair.predecessorOf(expectation);
  if (!earlier) return { why: "new", hasTurned: false };
  // A label knows better than the judge of the time whether the baseline passed.
  const known = expectation.kind === "criterion" ? row.old : [];
  const before = pair.old.trials.map(({ failed }, at) => known[at] ?? !failed.includes(earlier.id));
  const hasTurned = isFall(passesIn(before), passesIn(row.now));
  if (!pair.asksTheSame(expectation)) return { why: "input", hasTurned };
  const isEdited = pair.counterpartOf(expectation) === undefined;
  const ungraded = pair.hasSameJudge ? "label" : "judge";
  if (expectation.kind === "criterion") return { why: isEdited ? "rubric" : ungraded, hasTurned };
  if (!isEdited && pair.getsOtherColumns(expectation)) return { why: "columns", hasTurned };
  if (expectation.kind === "function" || isDelegated(pair.now.run.evaluation, expectation))
    return { why: isEdited ? "check" : "judge", hasTurned };
  const isMasked = pair.old.trials.some((trial) => pair.isMasked(expectation, trial));
  return { why: isMasked ? "redacted" : "check", hasTurned };
}

/** Times and IDs differ in every answer of the steadiest target, so words with digits are left out. */
function steadyText(expectation: Expectation, { now }: CasePair, side: Side): string {
  const [first] = side.trials;
  const text = first ? decidingText(expectation, now.run, side, first) : "";
  const readsAll =
    expectation.kind !== "check" || READS_NUMBERS.test(JSON.stringify(expectation.check));
  return readsAll ? text : text.replace(/[\w.-]+/g, (word) => (/\d/.test(word) ? "0" : word));
}

/** The words that only one of two texts has. Where they differ in another way, both texts. */
function wordDifference(before: string, after: string): string {
  if (before === after) return "";
  const wordsIn = (text: string): string[] => text.split(/[^\p{L}\p{N}\p{S}]+/u);
  const onlyIn = (text: string, other: string): string[] => {
    const known = new Set(wordsIn(other));
    return wordsIn(text).filter((word) => !known.has(word));
  };
  const words = [onlyIn(before, after), onlyIn(after, before)];
  return JSON.stringify(words.some(({ length }) => length > 0) ? words : [before, after]);
}

function isFall(before: Passes, after: Passes): boolean {
  return after.passed / after.trials < before.passed / before.trials;
}

function passesIn(results: Row["old"]): Passes {
  return {
    passed: results.filter((met) => met === true).length,
    trials: results.filter((met) => typeof met === "boolean").length,
  };
}

function shareOf({ trials }: Side, passes: (at: number) => boolean): number {
  return trials.filter((_, at) => passes(at)).length / trials.length;
}
