import type { Evaluation, Grade, Label } from "@plumbline/contracts";
import type { Evaluator } from "@plumbline/evaluators";
import { allFinished, sum } from "@plumbline/helpers";
import { calibrate } from "@plumbline/judge-calibration";
import type { Receipt } from "@plumbline/judge-client";
import { type JudgeMeasurement, judgeName } from "@plumbline/runs";
import type { ActiveRun } from "../lifecycle/active-run.js";
import { countLabels } from "./count.js";
import { judgesOf, needsSlots } from "./judges.js";
import { type Replaced, replacesAnotherJudge } from "./replaced-grades.js";
import { withStoredGrades } from "./stored-grades.js";
import { stressCriterion } from "./stress-criterion.js";

export type MeasureOptions = {
  /** How often each label is graded. Default 1. */
  repeats?: number;
  /** Also tries to talk the judge into higher levels. */
  stress?: boolean;
};

/** A judge's answers, and where they came from. */
export type Measured = {
  measurement: JudgeMeasurement;
  /** The labels that it was asked about just now. The others' grades were stored. */
  asked: ReadonlySet<Label>;
  /** The models that the service says gave the answers. */
  models: readonly string[];
};

/** Has each evaluator grade every labelled example, blind. */
export async function measureJudges(
  evaluation: Evaluation,
  evaluators: readonly Evaluator[],
  active: ActiveRun,
  options: MeasureOptions,
): Promise<Measured[]> {
  const { repeats = 1 } = options;
  await active.begin("calibration", countLabels(evaluation) * repeats * evaluators.length);
  const measure = (evaluator: Evaluator): Promise<Measured> =>
    withStoredGrades(evaluator, active.folder, (storing) =>
      measureJudge(evaluation, storing, active, options),
    );

  // Rubric judges share one pool of requests. Agents share none, so they take turns.
  if (!evaluators.some(needsSlots)) return allFinished(evaluators.map(measure));
  const measurements: Measured[] = [];
  for (const evaluator of evaluators) measurements.push(await measure(evaluator));
  return measurements;
}

async function measureJudge(
  evaluation: Evaluation,
  evaluator: Evaluator,
  { advance, concurrency, notify, signal }: ActiveRun,
  { repeats, stress }: MeasureOptions,
): Promise<Measured> {
  const judges = judgesOf(evaluator, concurrency, advance);
  const uncounted = judgesOf(evaluator, concurrency);
  const receipts: Receipt[] = [];
  const onReceipts = (more: readonly Receipt[]): void => void receipts.push(...more);
  const asked = new Set<Label>();
  const replaced: Replaced = new Map();
  const measured = await allFinished(
    evaluation.criteria.map(async (criterion) => {
      const judge = judges(criterion);
      const calibration = await calibrate({
        levels: criterion.levels.map(({ level }) => level),
        compares: criterion.compares,
        items: criterion.labels.map((label, index) => {
          const beforeAsking = async (): Promise<void> => void asked.add(label);
          const onReplaced = (grade: Grade, earlier: readonly Receipt[]): void =>
            void replaced.set(label, { grade, models: modelsOf(earlier) });
          const question = { example: label.example, index, beforeAsking, onReplaced };
          return { example: question, expected: label.expectedLevel };
        }),
        // Repeats are left off the bill, so that it says what grading costs in a run.
        judge: (question, call) =>
          judge(
            { ...question, ...(call.repeat === 1 ? { onReceipts } : { onReplaced: undefined }) },
            call,
          ),
        repeats,
        signal,
      });
      const { items, selfConsistency, positionConsistency } = calibration;
      const answers = {
        items,
        selfConsistency,
        ...(positionConsistency && { positionConsistency }),
      };
      if (!stress) return answers;
      const stressed = await stressCriterion(criterion, calibration, uncounted, signal);
      return { ...answers, stress: stressed };
    }),
  );
  const models = modelsOf(receipts);
  // Or fresh grades of labels would vouch for the stored grades of another judge.
  if (replacesAnotherJudge(evaluation, { criteria: measured, models }, replaced)) {
    await evaluator.store?.forget();
    notify("the judge has changed since it last graded the labels. Its stored grades are dropped");
  }
  return {
    measurement: {
      name: judgeName(evaluator.identity),
      changedAt: await evaluator.store?.forgottenAt(),
      ...billOf(receipts),
      criteria: measured,
    },
    asked,
    models,
  };
}

function modelsOf(receipts: readonly Receipt[]): string[] {
  return [...new Set(receipts.flatMap(({ model }) => model ?? []))];
}

/** A stored answer keeps the receipts of its request, so reuse makes no judge look cheaper. */
function billOf(receipts: readonly Receipt[]): Pick<JudgeMeasurement, "tokens" | "costUsd"> {
  // A reply that was cut off or broken off is charged for all the same.
  const replies = receipts.filter(({ outcome, tokens }) => tokens || outcome !== "failed");
  const total = (amountOf: (receipt: Receipt) => number | undefined): number | null => {
    const amounts = replies.flatMap((receipt) => amountOf(receipt) ?? []);
    const isWhole = amounts.length > 0 && amounts.length === replies.length;
    return isWhole ? sum(amounts) : null;
  };
  return {
    tokens: total(({ tokens }) => tokens && tokens.input + tokens.output),
    costUsd: total(({ costUsd }) => costUsd),
  };
}
