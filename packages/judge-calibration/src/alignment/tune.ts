import { allFinished, count } from "@plumbline/helpers";
import type { Grade } from "../calibration/judge.js";
import { pickExamples } from "./examples.js";

/** `level` is the one to teach, and `text` all that the judge would be shown of it as an example. */
export type LabelToTeach = { level: number; response: string; text: string };

/** What is added to a rubric. */
export type Teaching<Label> = { guidance?: string; examples: Label[] };

/** A label, with the judge's level and reason under the rubric as it stands. */
export type Judged<Label> = LabelToTeach & { label: Label; judged: number; note: string };

/** `doubted` are the misses whose labels the model takes for mistakes. */
export type Advice<Label> = { guidance: string; doubted: Judged<Label>[] } | { problem: string };

export type Teacher<Label> = {
  /** It is called for many labels at once, and must not show the judge their levels. */
  grade(label: Label, teaching?: Teaching<Label>): Promise<Grade>;
  askForGuidance(misses: Judged<Label>[], matches: Judged<Label>[]): Promise<Advice<Label>>;
  mostExamples: number;
};

export type Tuning<Label> = {
  /** How many labels the judge missed. */
  misses: number;
  /** How many it gave no usable answer for. */
  unanswered: number;
  /** Labels that look wrong. None is an example. */
  doubtful: Judged<Label>[];
  /** The teaching that did best, if any did better than none. */
  best?: Teaching<Label>;
  /** Why no guidance was tried. */
  guidanceProblem?: string;
};

/** The levels that one form of the rubric gave. */
type Levels<Label> = Map<Label, number | undefined>;

const FEW_MISSES = 2;
const KNOWS_A_LEVEL = 0.75;

/** Finds what to add to a rubric. It is given the tuning part alone, so nothing here can flatter the result. */
export async function tuneJudge<Label extends LabelToTeach>(
  labels: readonly Label[],
  teacher: Teacher<Label>,
): Promise<Tuning<Label>> {
  const all = await judgeAll(labels, teacher);
  const misses = all.filter(({ level, judged }) => judged !== level);
  const matches = all.filter(({ level, judged }) => judged === level);
  const counts = { misses: misses.length, unanswered: labels.length - all.length };
  const examplesFrom = (some: Judged<Label>[]): Label[] =>
    pickExamples(some, matches, teacher.mostExamples).map(({ label }) => label);

  const retries = [await teachEachOther(misses, examplesFrom, teacher)];
  let doubtful = unteachable(all, retries);
  const isSound = (one: Judged<Label>): boolean => !doubtful.includes(one);
  if (!misses.some(isSound)) return { ...counts, doubtful };

  const advice = await teacher.askForGuidance(misses.filter(isSound), matches);
  const { guidance, doubted = [] } = "problem" in advice ? {} : advice;
  const tried: [Teaching<Label>, Levels<Label>][] = [];
  const attempt = async (teaching: Teaching<Label>): Promise<Levels<Label>> => {
    const levels = await levelsUnder(teaching, labels, teacher);
    tried.push([teaching, levels]);
    return levels;
  };
  if (guidance) retries.push(await attempt({ guidance, examples: [] }));
  // A model that doubts most of them only shares the judge's opinion.
  const named = doubted.length <= misses.length / 2 ? doubted : [];
  doubtful = [
    ...new Set([
      ...doubtful,
      ...unteachable(all, retries),
      ...named.filter((one) => !isLearned(one, retries)),
    ]),
  ];

  const learned = misses.filter((one) => isSound(one) && isLearned(one, retries));
  const examples = examplesFrom(learned.length > 0 ? learned : misses.filter(isSound));
  if (examples.length > 0) await attempt({ examples });
  if (examples.length > 0 && guidance) await attempt({ guidance, examples });

  const scored = all.filter(isSound);
  // The sort is stable, so of two that do as well the shorter wins.
  const [first] = tried
    .map(([teaching, levels]) => ({
      teaching,
      matched: count(scored, ({ label, level }) => levels.get(label) === level),
    }))
    .sort((a, b) => b.matched - a.matched);
  return {
    ...counts,
    doubtful,
    ...(first && first.matched > matches.length && { best: first.teaching }),
    ...("problem" in advice && { guidanceProblem: advice.problem }),
  };
}

/** A label without a usable answer shows nothing that could be taught. */
async function judgeAll<Label extends LabelToTeach>(
  labels: readonly Label[],
  teacher: Teacher<Label>,
): Promise<Judged<Label>[]> {
  const grades = await allFinished(labels.map((label) => teacher.grade(label)));
  return labels.flatMap((label, at) => {
    const grade = grades[at];
    if (grade?.status !== "graded") return [];
    const { level, response, text } = label;
    return { label, level, response, text, judged: grade.level, note: grade.note };
  });
}

async function levelsUnder<Label>(
  teaching: Teaching<Label>,
  labels: readonly Label[],
  teacher: Teacher<Label>,
): Promise<Levels<Label>> {
  const graded = labels.map(async (label) => {
    const grade = await teacher.grade(label, teaching);
    return [label, grade.status === "graded" ? grade.level : undefined] as const;
  });
  return new Map(await allFinished(graded));
}

/** Grades each half of the misses with examples from the other. A rule carries over, and a slip does not. */
async function teachEachOther<Label>(
  misses: Judged<Label>[],
  examplesFrom: (misses: Judged<Label>[]) => Label[],
  teacher: Teacher<Label>,
): Promise<Levels<Label>> {
  const inOrder = misses.toSorted((a, b) => a.level - b.level || a.judged - b.judged);
  const half = (side: number): Judged<Label>[] => inOrder.filter((_, at) => at % 2 === side);
  const halves = [0, 1].map((side) => {
    const own = half(side).map(({ label }) => label);
    return levelsUnder({ examples: examplesFrom(half(1 - side)) }, own, teacher);
  });
  return new Map((await allFinished(halves)).flatMap((levels) => [...levels]));
}

function isLearned<Label>({ label, level }: Judged<Label>, retries: Levels<Label>[]): boolean {
  return retries.some((levels) => levels.get(label) === level);
}

/** The misses on which a judge never wavers, though it gets the rest of their level right. */
function unteachable<Label>(all: Judged<Label>[], retries: Levels<Label>[]): Judged<Label>[] {
  const isRight = (one: Judged<Label>): boolean =>
    one.judged === one.level || isLearned(one, retries);
  const misses = all.filter(({ level, judged }) => judged !== level);
  const left = misses.filter((one) => !isRight(one));
  // Where most stay missed, it is the judge that has not learned.
  if (misses.length > FEW_MISSES && left.length > misses.length / 2) return [];
  return left.filter((one) => {
    const others = all.filter((other) => other !== one && other.level === one.level);
    return (
      retries.every((levels) => levels.get(one.label) === one.judged) &&
      others.length > 0 &&
      count(others, isRight) >= KNOWS_A_LEVEL * others.length
    );
  });
}
