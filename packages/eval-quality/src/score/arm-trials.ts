import type { Case } from "@plumbline/contracts";
import type { TrialResult } from "../trial/result.js";

/** A case with its trials on one arm, in order. */
export type CaseTrials = { case: Case; trials: TrialResult[] };

/** The results of a run by arm and case, in an order that does not depend on when they came. */
export class ArmTrials {
  readonly #byArm = new Map<string | undefined, Map<string, TrialResult[]>>();

  constructor(
    private readonly cases: readonly Case[],
    results: readonly TrialResult[],
  ) {
    for (const result of results.toSorted((a, b) => a.index - b.index)) {
      const byCase = this.#byArm.get(result.armId) ?? new Map<string, TrialResult[]>();
      const trials = byCase.get(result.caseId) ?? [];
      trials.push(result);
      this.#byArm.set(result.armId, byCase.set(result.caseId, trials));
    }
  }

  ofCase(armId: string, caseId: string): TrialResult[] {
    return this.#byArm.get(armId)?.get(caseId) ?? [];
  }

  /** The cases that have trials on an arm. */
  on(armId: string): CaseTrials[] {
    return this.cases.flatMap((theCase) => {
      const trials = this.ofCase(armId, theCase.id);
      return trials.length > 0 ? { case: theCase, trials } : [];
    });
  }
}
