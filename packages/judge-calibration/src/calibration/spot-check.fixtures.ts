import { confirmPass, spotCheck } from "../index.js";
import { meetsGate, type StoredCalibration } from "./spot-check-rounds.js";

type Label = { id: number; expected: number };
/** The chance of a wrong grade. */
export type Erring = (label: Label) => number;

export type Setting = {
  labels: number;
  minimumAgreement: number;
  before: Erring;
  after: Erring;
  runs: number;
};

export type Reruns = {
  /** Whether any run found a change. */
  changed: boolean;
  trusted: boolean;
  gradesPerRun: number;
};

/**
 * Calibrates the judge `before` on labels of which a third fail, then takes `run`'s steps with the
 * judge `after`, until it is let in anew or the runs are over. Nothing where `only` excludes it.
 */
async function rerun(
  { labels, minimumAgreement, before, after, runs }: Setting,
  random: () => number,
  only: "failed" | "passed",
): Promise<Reruns | undefined> {
  const gate = { minimumAgreement };
  const all = Array.from({ length: labels }, (_, id) => ({ id, expected: Number(id % 3 > 0) }));
  const draw = (rate: Erring, one: Label): number =>
    random() < rate(one) ? 1 - one.expected : one.expected;
  let grades = 0;
  const grade = (one: Label): number => {
    grades++;
    return draw(after, one);
  };
  const calibration = (levelOf: (one: Label) => number | null): StoredCalibration<Label> => ({
    levels: [0, 1],
    passLevel: 1,
    items: all.map((one) => ({ expected: one.expected, actual: levelOf(one), example: one })),
    judge: (one) => ({ status: "graded", level: grade(one), note: "" }),
  });

  let stored = calibration((one) => draw(before, one));
  const passedFirst = meetsGate(stored, gate);
  if (passedFirst !== (only === "passed")) return undefined;
  let [run, attempts, changed, trusted] = [0, 0, false, passedFirst];
  const countAttempt = async (): Promise<number> => ++attempts;
  while (run < runs && !(changed && trusted)) {
    run++;
    if (!(await spotCheck([stored], { gate, seed: random(), countAttempt })).changed) continue;
    [attempts, changed] = [0, true];
    stored = calibration(grade);
    const given = new Map<string, number>();
    const judge: typeof stored.judge = (one, { repeat }) => {
      const level = grade(one);
      given.set(`${repeat} ${one.id}`, level);
      return { status: "graded", level, note: "" };
    };
    const { failedRepeat } = meetsGate(stored, gate)
      ? await confirmPass({ ...stored, judge }, { gate })
      : {};
    if (failedRepeat) stored = calibration(({ id }) => given.get(`${failedRepeat} ${id}`) ?? null);
    trusted = meetsGate(stored, gate);
  }
  return { changed, trusted, gradesPerRun: grades / run };
}

/** The reruns of those among `judges` judges whose first calibration went as `only` says. */
export async function rerunMany(
  judges: number,
  ...rest: Parameters<typeof rerun>
): Promise<Reruns[]> {
  const all: Reruns[] = [];
  for (let judge = 0; judge < judges; judge++) {
    const one = await rerun(...rest);
    if (one) all.push(one);
  }
  return all;
}
