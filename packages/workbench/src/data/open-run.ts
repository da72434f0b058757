import { variantIdsOf } from "@plumbline/contracts";
import { type AnsweredCase, answeredCases, type RunSummary, summarize } from "@plumbline/reports";
import {
  type BaselineComparison,
  compareRuns,
  type GroupedChange,
  groupChanges,
  pairCases,
  type Run,
  type RunNames,
  type ScoredRun,
  scoreRecords,
  variantRun,
  withoutHeldOut,
} from "@plumbline/runs";
import { CaseIndex } from "./case-index.js";
import { type Figures, figuresOf } from "./figures.js";
import type { Later } from "./later.js";
import type { SearchRoom } from "./search.js";

export type Comparison = {
  result: BaselineComparison;
  changes: GroupedChange[];
  /** For each of the run's cases, its ID in the other run. */
  otherIds: Map<string, string>;
};

/** A run in memory, with what its screens have worked out so far. */
export class OpenRun {
  readonly figures: Figures;
  /** As of the last request, what later calibrations of its judge make of it. `key` names those calibrations. */
  since: { key: string; later?: Later } = { key: "" };
  #summary: RunSummary | undefined;
  readonly #indexes = new Map<string | undefined, CaseIndex>();
  #compared: { stamp: string; comparison: Comparison } | undefined;
  #answered: { variantId: string; cases: AnsweredCase[] } | undefined;

  /** `whole` has what is held out. Give it only to functions that hide that themselves. */
  constructor(
    readonly id: string,
    private readonly stamp: string,
    readonly whole: Run,
    private readonly room: SearchRoom,
  ) {
    this.figures = figuresOf(whole);
  }

  get summary(): RunSummary {
    this.#summary ??= summarize(this.whole);
    return this.#summary;
  }

  /** The names of its variants, the first first. None where it has one target. */
  get variants(): string[] {
    const { evaluation } = this.whole;
    const first = evaluation.variants?.firstId;
    return first === undefined ? [] : variantIdsOf(evaluation).map((id) => id ?? first);
  }

  /** The cases under a variant, by default the first. Nothing, if there is no such variant. */
  cases(variant?: string): CaseIndex | undefined {
    if (variant !== undefined && !this.variants.includes(variant)) return undefined;
    const id = variant === this.variants[0] ? undefined : variant;
    const index = this.#indexes.get(id) ?? this.#index(id);
    this.#indexes.set(id, index);
    return index;
  }

  /** Against an earlier run, as `compare --against` has it. Both need a score. */
  against(other: OpenRun, names?: RunNames): Comparison {
    const stamp = [other.stamp, names?.earlier, names?.later].join();
    if (this.#compared?.stamp === stamp) return this.#compared.comparison;
    const [earlier, run] = [other.whole as ScoredRun, this.whole as ScoredRun];
    const result = compareRuns(earlier, run, names);
    const changes = result.status === "compared" ? groupChanges(result) : [];
    const pairs = pairCases(earlier.evaluation, run.evaluation);
    const otherIds = new Map(Array.from(pairs, ([id, paired]) => [id, paired.id]));
    this.#compared = { stamp, comparison: { result, changes, otherIds } };
    return this.#compared.comparison;
  }

  /** The cases of a further variant, each beside the first variant's. */
  answered(variantId: string): AnsweredCase[] {
    if (this.#answered?.variantId !== variantId) {
      const all = answeredCases(this.whole, [undefined, variantId]);
      this.#answered = { variantId, cases: all.filter(({ sides }) => sides.length > 1) };
    }
    return this.#answered.cases;
  }

  #index(variantId: string | undefined): CaseIndex {
    const { whole } = this;
    const own = variantRun(whole, variantId);
    // Without a verdict, the score only tells how the trials so far came out.
    const canTally = whole.score || (!whole.evaluation.contract && own.results.length > 0);
    const score = own.score ?? (canTally ? scoreRecords(whole, undefined, variantId) : undefined);
    return new CaseIndex(withoutHeldOut({ ...own, score }), !!whole.score, this.room);
  }
}
