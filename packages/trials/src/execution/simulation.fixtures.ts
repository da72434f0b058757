import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  createObservation,
  type Evaluation,
  loadEvaluation,
  type Trial,
  type TrialRecord,
  transcriptOf,
} from "@plumbline/contracts";
import {
  type ArmScore,
  assessTrial,
  catchRulesOf,
  replaySearch,
  score,
  type TrialResult,
} from "@plumbline/eval-quality";
import type { Shard } from "@plumbline/io";
import { seededRandom } from "@plumbline/judge-calibration";
import { countedTrials } from "@plumbline/runs";
import pLimit from "p-limit";
import { isUsable, runControl } from "../mutate/control.js";
import { testMutant } from "../mutate/test-mutant.js";
import { trialRunner } from "../mutate/trial-runner.js";
import type { Execution } from "./executor.js";
import { type PlannedTrial, planTrials } from "./plan.js";
import { runPlanned } from "./run-planned.js";

// For tests and the benchmark: the real scheduling and scoring, around a target that is a function.

/** The words of the answer, of which a case wants `red` and `blue`. Nothing, for a crash. */
export type Target = (call: {
  position: number;
  hasDefect: boolean;
  /** Counts the run's calls, from 1. */
  number: number;
  /** Follows from the case, the defect and the trial's number, as a judge's stored grade does. */
  random: () => number;
}) => string | undefined;

const EVALUATION = `target: { command: cat rules.txt }
cases: [{ input: x, expect: [{ id: red, contains: red }, { id: blue, contains: blue }] }]
defects: [{ id: change, file: rules.txt, find: a, replace: b }]`;

export async function simulatedEvaluation(cases: number, trials = 1): Promise<Evaluation> {
  const folder = mkdtempSync(join(tmpdir(), "plumbline-simulation-"));
  writeFileSync(join(folder, "rules.txt"), "a");
  writeFileSync(join(folder, "evaluation.yaml"), EVALUATION);
  const { evaluation } = await loadEvaluation(folder).finally(() =>
    rmSync(folder, { recursive: true }),
  );
  const copies = Array.from({ length: cases }, (_, at) => ({
    ...evaluation.cases[0],
    id: `${at}`,
  }));
  return { ...evaluation, cases: copies, trials };
}

const CALL = createObservation({
  observationId: "call",
  interfaceId: "target",
  operationId: "call",
  callInputs: { stdin: { input: "x" } },
});
const HELD = { status: "held" } as const;
const VIOLATED = { status: "violated", expected: "", actual: "" } as const;

const keyOf = ({ armId, caseId, index }: Trial): string => `${armId} ${caseId} ${index}`;

export class Simulation {
  readonly records = new Map<string, TrialResult>();
  readonly #slots;
  readonly #resultOf;

  constructor(
    readonly evaluation: Evaluation,
    private readonly target: Target,
    private readonly seed: number | string = 0,
    private readonly concurrency = 4,
  ) {
    this.#slots = pLimit(concurrency);
    this.#resultOf = (trial: Trial) => this.records.get(keyOf(trial));
  }

  /** The calls beyond the cases' planned trials. */
  get extraCalls(): number {
    return [...this.records.values()].filter(({ index }) => index > this.evaluation.trials).length;
  }

  async runTrials(shard?: Shard): Promise<this> {
    await runPlanned(this.evaluation, planTrials(this.evaluation, shard), {
      executor: this,
      resultOf: this.#resultOf,
      concurrency: this.concurrency,
      advance() {},
    });
    return this;
  }

  scoreDefect(): ArmScore {
    const log = {
      result: this.#resultOf,
      results: () => [...this.records.values()],
      openTrials: () => [],
    };
    const { results, confirmations } = countedTrials(this.evaluation, log);
    return score(this.evaluation, results, { confirmations }).defects[0];
  }

  /** What the score would say of the defect, without the time that the rest of a score takes. */
  isCaught(): boolean {
    const rules = catchRulesOf(this.evaluation, this.evaluation.defects[0]);
    const suspected = replaySearch(rules, this.#resultOf);
    return suspected.some(({ isConfirmed }) => isConfirmed);
  }

  /** The defect, as `mutate` would try it. */
  async mutate() {
    const { evaluation } = this;
    const run = trialRunner(this);
    const controls = await Promise.all(
      evaluation.cases.map((one) => runControl(evaluation, one, run)),
    );
    return testMutant(evaluation, evaluation.arms[1], controls.filter(isUsable), run);
  }

  async run(trial: PlannedTrial, isNeeded = () => true): Promise<Execution> {
    const logged = this.records.get(keyOf(trial));
    if (logged) return { status: "judged", result: logged, reused: true };
    return this.#slots(async (): Promise<Execution> => {
      if (!isNeeded()) return { status: "skipped" };
      const result = assessTrial(this.evaluation, trial.case, this.#call(trial));
      this.records.set(keyOf(trial), result);
      // A real call outlasts all that the scheduler does meanwhile.
      await new Promise(setImmediate);
      return { status: "judged", result, reused: false };
    });
  }

  #call({ arm, armId, caseId, index }: PlannedTrial): TrialRecord {
    const hasDefect = arm.source.kind === "mutation";
    const output = this.target({
      position: Number(caseId),
      hasDefect,
      number: this.records.size + 1,
      random: seededRandom(`${this.seed} ${hasDefect} ${caseId} ${index}`),
    });
    const ids = ["succeeds", "red", "blue"];
    const holds = (id: string) =>
      output !== undefined && (id === "succeeds" || output.includes(id));
    const dispositions = ids.map((expectationId) => ({
      expectationId,
      disposition: holds(expectationId) ? ("held" as const) : ("violated" as const),
      observationIds: [],
    }));
    // Stored results spare the scorer the checks, which would take most of the time.
    const checks = Object.fromEntries(ids.map((id) => [id, holds(id) ? HELD : VIOLATED]));
    return {
      armId,
      caseId,
      index,
      transcript: transcriptOf([CALL]),
      judgment: { dispositions, findings: [], grades: {} },
      checked: { checks },
    };
  }
}

/** What chance makes of the answer that the target would have given. */
export type Noise = (call: Parameters<Target>[0], answer: string) => string | undefined;

export const NOISES = {
  wrongAnswers:
    (rate: number): Noise =>
    ({ random }, answer) =>
      random() < rate ? "blue" : answer,
  crashes:
    (rate: number): Noise =>
    ({ random }, answer) =>
      random() < rate ? undefined : answer,
  /** Every tenth case, from the first, is a coin flip. The others are steady. */
  coinFlips:
    (): Noise =>
    ({ random, position }, answer) =>
      position % 10 === 0 && random() < 0.5 ? "blue" : answer,
  /** A judge that also passes bad answers. */
  wrongBothWays:
    (rate: number): Noise =>
    ({ random }, answer) =>
      random() < rate === answer.includes("red") ? "blue" : "red blue",
  outage:
    (from: number, otherwise: Noise): Noise =>
    (call, answer) =>
      call.number >= from ? undefined : otherwise(call, answer),
};

/** A target whose defect breaks the case at `broken` alone, or none. */
export function noisy(noise: Noise, broken?: number): Target {
  return (call) => noise(call, call.hasDefect && call.position === broken ? "blue" : "red blue");
}
