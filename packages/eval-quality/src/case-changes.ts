import { plural } from "@plumbline/display";
import type { CaseScore, TargetScore } from "./score/result.js";

/** `probeId` is the ID of the result that changed: the unchanged target's, or a defect's. */
export type Change = { probeId: string; caseId?: string; expectationId?: string; message: string };

/** The share of a case's trials that passed on the unchanged target, in each run. */
export type PairedCase = { probeId: string; caseId: string; baseline: number; current: number };

export type Passes = { passed: number; trials: number };

/** How one expectation of one case came out in each run. */
export type PairedExpectation = {
  id: string;
  /** As a message calls it. */
  name: string;
  baseline: Passes;
  current: Passes;
  /** No trial may fail it, so one that does is a change. */
  isStrict: boolean;
};

export type PairedResults = PairedCase & { expectations: PairedExpectation[] };

/** The expectations that passed by majority and no longer do, and the reverse. */
export function caseChanges(
  cases: readonly PairedResults[],
  majority: number,
): { worse: Change[]; better: Change[] } {
  const changes = { worse: [] as Change[], better: [] as Change[] };
  for (const { probeId, caseId, expectations } of cases) {
    for (const one of expectations) {
      const { id: expectationId, name, baseline, current, isStrict } = one;
      const standing = ({ passed, trials }: Passes): number =>
        Number(passed / trials > majority) + Number(isStrict && passed === trials);
      const gain = standing(current) - standing(baseline);
      if (gain === 0) continue;
      const message = `${name} ${describe(baseline, current)}`;
      changes[gain > 0 ? "better" : "worse"].push({ probeId, caseId, expectationId, message });
    }
  }
  return changes;
}

/** The unchanged target's cases, with each expectation that failed in either run, all paired by ID. */
export function pairResults([was, now]: readonly [TargetScore, TargetScore]): PairedResults[] {
  const later = new Map(now.cases.map((one) => [one.caseId, one]));
  const isStrict = now.overall?.minimum === 1;
  return was.cases.flatMap((a) => {
    const b = later.get(a.caseId);
    if (!b) return [];
    const failures = [...a.trials, ...b.trials].flatMap((trial) => trial.failures);
    const expectations = [...new Set(failures.map(({ expectationId }) => expectationId))].map(
      (id) => ({ id, name: id, baseline: passesOf(a, id), current: passesOf(b, id), isStrict }),
    );
    const [baseline, current] = [a.passed / a.trials.length, b.passed / b.trials.length];
    return { probeId: was.id, caseId: a.caseId, baseline, current, expectations };
  });
}

function describe(was: Passes, now: Passes): string {
  if (was.trials === 1 && now.trials === 1)
    return now.passed === 1 ? "failed and now passes" : "passed and now fails";
  return `passed ${was.passed} of ${plural(was.trials, "trial")} and now passes ${now.passed} of ${now.trials}`;
}

function passesOf({ trials }: CaseScore, id: string): Passes {
  const passed = trials.filter(({ failures }) => failures.every((one) => one.expectationId !== id));
  return { passed: passed.length, trials: trials.length };
}
