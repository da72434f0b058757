import { type Grade, labelledChoice, preferencesOf, trialOf } from "@plumbline/contracts";
import { allFinished } from "@plumbline/helpers";
import { pairOf } from "@plumbline/runs";
import type { PlannedTrial } from "./plan.js";
import type { TrialOptions } from "./running-trial.js";

/** Logs how a trial's answer fares against the first variant's. Says whether any was still to do. */
export async function comparePair(
  trial: PlannedTrial,
  { testbed, evaluator, log }: TrialOptions,
): Promise<boolean> {
  const { evaluation, redactor } = testbed;
  const open = preferencesOf(evaluation).filter(
    ({ key }) => log.compared(trial).get(key)?.grade.status !== "graded",
  );
  const pair = open.length > 0 && pairOf(redactor.json(trial.case), trial, log);
  if (!pair) return false;
  const choices = open.map(async (written) => {
    const preference = redactor.json(written);
    if (pair.settled) {
      const grade: Grade = {
        status: "graded",
        level: pair.settled.choice,
        note: pair.settled.reason,
      };
      return [preference.key, { grade }] as const;
    }
    const grade = await evaluator.grade(preference, pair.example, {
      index: 0,
      repeat: trial.index,
    });
    return [preference.key, { grade, label: labelledChoice(preference, pair.example) }] as const;
  });
  const all = Object.fromEntries(await allFinished(choices));
  log.append({ kind: "compared", ...trialOf(trial), choices: all });
  return true;
}
