import {
  type Adopted,
  allLabels,
  type CalibrationGate,
  type Criterion,
  digestJson,
  finalLevel,
  fingerprintOf,
  type Grade,
  isAmong,
  joinGuidance,
  type Label,
  MOST_EXAMPLES,
  type WorkedExample,
} from "@plumbline/contracts";
import { type Evaluator, EvaluatorError } from "@plumbline/evaluators";
import {
  confirmChange,
  type LabelToTeach,
  type Teaching,
  tuneJudge,
} from "@plumbline/judge-calibration";
import type { JudgeClient } from "@plumbline/judge-client";
import { type RubricAlignment, wordingOf } from "@plumbline/runs";
import type { Judges } from "../calibration/judges.js";
import { askForGuidance } from "./ask-for-guidance.js";
import type { SplitLabel, StoredSplit } from "./stored-split.js";

export type AlignResources = {
  evaluator: Evaluator;
  judges: Judges;
  /** The model that writes guidance. */
  writer: JudgeClient;
  gate: CalibrationGate;
  signal?: AbortSignal;
};

/** `label` is as the user's file has it, and `shown` and `example` have lost their secrets. */
type Item = SplitLabel & LabelToTeach & { shown: Label; example: WorkedExample };

const EXAMPLES_AT_ONCE = 8;

/** Tunes a rubric, whose secrets are redacted, on one part of its labels, and measures it on the other. */
export async function alignRubric(
  rubric: Criterion,
  split: StoredSplit,
  { evaluator, judges, writer, gate, signal }: AlignResources,
): Promise<{ found: Omit<RubricAlignment, "written">; adopted?: Adopted }> {
  const { examples: own = [] } = rubric;
  const grade = async ({ shown, index }: Item, form: Criterion, recheck?: string): Promise<Grade> =>
    judges(form)({ example: shown.example, index, recheck }, { repeat: 1 });
  const isExample = isAmong(own.map((one) => fingerprintOf(one.response, one)));
  // A label that several cases share would teach itself.
  const distinct = new Map(itemsOf(split.tuning, rubric).map((item) => [item.text, item]));
  const tuning = [...distinct.values()].filter(
    ({ example }) => !isExample(fingerprintOf(example.response, example)),
  );
  const { best, doubtful, misses, unanswered, guidanceProblem } = await tuneJudge(tuning, {
    grade: (item, teaching) => grade(item, teaching ? withTeaching(rubric, teaching) : rubric),
    askForGuidance: (misses, matches) =>
      askForGuidance(writer, rubric, { misses, matches }, signal),
    mostExamples: Math.min(EXAMPLES_AT_ONCE, MOST_EXAMPLES - own.length),
  });
  if (unanswered > tuning.length / 2) {
    throw new EvaluatorError(
      `the judge gave no usable answer for ${unanswered} of ${tuning.length} labels of ${rubric.key}; \`calibrate\` shows why`,
    );
  }

  const candidate = best && withTeaching(rubric, best);
  const name = await nameOfAttempt(candidate ?? rubric, split, evaluator);
  const attempt = split.numberOf(name);
  const confirmation = await confirmChange(itemsOf(split.heldBack, rubric), {
    levels: rubric.levels.map(({ level }) => level),
    passLevel: rubric.passLevel,
    gate,
    attempt,
    current: (item) => grade(item, rubric),
    change: candidate && {
      candidate: (item) => grade(item, candidate),
      currentAfresh: (item) => grade(item, rubric, `align/${name}`),
    },
  });
  if ("gain" in confirmation) await split.count(name);

  const placed = ({ example, shown }: Item): WorkedExample & Pick<Label, "source"> => ({
    source: shown.source,
    ...example,
  });
  const found = {
    id: rubric.key,
    before: confirmation.before.agreement.rate ?? 0,
    after: confirmation.after.agreement.rate ?? 0,
    adopted: confirmation.result === "adopted",
    confirmation,
    attempt,
    labels: {
      tuning: split.tuning.length,
      heldBack: split.heldBack.length,
      placedEarlier: split.kept,
    },
    misses,
    candidate: best && { guidance: best.guidance, examples: best.examples.map(placed) },
    guidanceProblem,
    doubtfulLabels: doubtful.map((one) => ({
      ...placed(one.label),
      judged: one.judged,
      reason: one.note,
    })),
  };
  if (!best || !found.adopted) return { found };
  const examples = best.examples.map(({ shown }) => shown);
  return { found, adopted: { guidance: best.guidance, examples, split: split.record } };
}

function itemsOf(labels: readonly SplitLabel[], rubric: Criterion): Item[] {
  const all = allLabels(rubric);
  return labels.map((one) => {
    const shown = all[one.index] as Label;
    const { input, reference, columns } = shown.example;
    const level = finalLevel(shown);
    const example = { input, reference, columns, response: shown.response, level };
    return {
      ...one,
      shown,
      example,
      level,
      response: shown.response,
      text: JSON.stringify(example),
    };
  });
}

/** The rubric as it will load once the teaching is saved. */
function withTeaching(rubric: Criterion, { guidance, examples }: Teaching<Item>): Criterion {
  return {
    ...rubric,
    guidance: joinGuidance(rubric.guidance, guidance),
    examples: [...(rubric.examples ?? []), ...examples.map(({ example }) => example)],
  };
}

/** Another rubric, judge or label makes another attempt. */
async function nameOfAttempt(
  candidate: Criterion,
  { heldBack }: StoredSplit,
  { judgeIdentity, store }: Evaluator,
): Promise<string> {
  const labels = heldBack.map(({ print, expected }) => digestJson([print, expected])).sort();
  const since = (await store?.forgottenAt()) ?? "";
  return digestJson([wordingOf(candidate), judgeIdentity, since, labels]).slice(-16);
}
