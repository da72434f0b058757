import { join } from "node:path";
import {
  type Arm,
  type Evaluation,
  type LoadedEvaluation,
  loadEvaluation,
  withoutVariants,
} from "@plumbline/contracts";
import { mapConcurrently } from "@plumbline/helpers";
import { readText } from "@plumbline/io";
import { rankerOf } from "@plumbline/mutants";
import {
  type MutantResult,
  type MutationReport,
  type MutationRun,
  type Outcome,
  RunFile,
  type RunFolder,
  readMutationRun,
  redactReport,
  TrialLog,
} from "@plumbline/runs";
import { withCalibratedJudge } from "../calibration/calibrated-judge.js";
import { TrialExecutor } from "../execution/executor.js";
import { CASES_PER_SLOT } from "../execution/plan.js";
import { type ActiveRun, withActiveRun } from "../lifecycle/active-run.js";
import { checkSelection, type RunOptions } from "../lifecycle/options.js";
import { qualifyAgent } from "../long-form/qualify-agent.js";
import { type OpenRun, withOpenRun } from "../run/open-run.js";
import { findResumable, type ResumeOptions } from "../run/resume.js";
import { selectCases } from "../run/scope.js";
import { type Control, isUsable, leftOutOf, runControl } from "./control.js";
import { countPlanned, type MutationCalls } from "./count.js";
import { filesToMutate, type MutationPlan, planMutants } from "./plan.js";
import { testMutant } from "./test-mutant.js";
import { NoOutcomeError, type RunTrial, trialRunner } from "./trial-runner.js";

/** The same sample each time, so that two scores can be compared. */
const DEFAULT_SEED = "0";
/** Groups under way for each slot, so that none idles while a trial is being judged. */
const GROUPS_PER_SLOT = 2;

type Announce = { onPlanned?: (calls: MutationCalls) => void };

/** `files` are looked for from the working directory, the evaluation's folder and the root. */
export type MutationOptions = RunOptions & Announce;

/** Counts a mutation run's calls without making any. */
export async function countMutationCalls(
  whole: LoadedEvaluation,
  options: RunOptions = {},
): Promise<MutationCalls> {
  const loaded = selectCases(withoutVariants(whole), checkSelection(options).caseIds);
  const files = await filesToMutate(loaded, options.files);
  const read = (file: string): Promise<string> =>
    readText(join(loaded.location.root, file), { name: file });
  const plan = await planMutants(files, read, { ...options, seed: options.seed ?? DEFAULT_SEED });
  return countPlanned(loaded.evaluation, plan);
}

/** Plants defects in prompts, skills or rule files, and finds those that no case notices. */
export async function runMutation(
  loaded: LoadedEvaluation,
  options: MutationOptions = {},
): Promise<MutationRun> {
  // Counting refuses an unfit file before a run folder is made.
  await countMutationCalls(loaded, options);
  const files = await filesToMutate(loaded, options.files);
  return startMutation(loaded, { ...options, files, seed: options.seed ?? DEFAULT_SEED });
}

/** Goes on with a mutation run, by default the latest, repeating no trial that has a result. */
export async function resumeMutation(
  path: string,
  { files: named, ...options }: ResumeOptions & Announce = {},
): Promise<MutationRun> {
  const files = named?.length ? await filesToMutate(await loadEvaluation(path), named) : undefined;
  const { earlier, selection } = await findResumable(path, "mutate", { ...options, files });
  const stored = await readMutationRun(earlier);
  if (stored.report?.mutants.every(({ status }) => status !== "not-run")) return stored;
  const loaded = await loadEvaluation(path, { partition: selection.partition });
  return startMutation(loaded, { ...options, ...selection }, earlier);
}

function startMutation(
  whole: LoadedEvaluation,
  options: MutationOptions,
  earlier?: RunFolder,
): Promise<MutationRun> {
  const loaded = selectCases(withoutVariants(whole), options.caseIds);
  const { evaluation } = loaded;
  return withOpenRun(loaded, { ...options, command: "mutate", earlier }, async (open) => {
    const { folder, models, testbed } = open;
    const log = await TrialLog.open(folder, open.redacted);
    await withActiveRun(folder, models, options, async (active) => {
      const plan = await planMutants(options.files ?? [], testbed.readFile, folder.manifest);
      const calls = countPlanned(evaluation, plan);
      await folder.update({ plannedTrials: calls.trials });
      options.onPlanned?.(calls);
      return withCalibratedJudge(
        { evaluation: open.redacted, evaluator: open.evaluator, log },
        active,
        async (evaluator) =>
          (await qualifyAgent(evaluation, { evaluator, testbed }, active)) ??
          tryMutants(evaluation, plan, { ...open, evaluator, log }, active),
      ).finally(() => log.close());
    });
    return readMutationRun(folder, log);
  });
}

async function tryMutants(
  evaluation: Evaluation,
  { files, generated, groups }: MutationPlan,
  { testbed, evaluator, log }: OpenRun & { log: TrialLog },
  active: ActiveRun,
): Promise<Outcome> {
  const { folder, concurrency, signal } = active;
  const executor = new TrialExecutor({ testbed, evaluator, log, concurrency, signal });
  const run = trialRunner(executor);
  const controls = await runControls(evaluation, run, active);
  if ("status" in controls) return controls;

  await active.begin("mutants", groups.flatMap(({ mutants }) => mutants).length);
  const usable = new Map(controls.filter(isUsable).map((control) => [control.theCase, control]));
  const rank = rankerOf([...usable.keys()]);
  const testGroup = async ({
    instruction,
    mutants,
  }: (typeof groups)[number]): Promise<MutantResult[]> => {
    const results: MutantResult[] = [];
    let order = rank(instruction).flatMap((theCase) => usable.get(theCase) ?? []);
    for (const mutant of mutants) {
      const { id, mutation, file, line } = mutant;
      const arm: Arm = { id, source: { kind: "mutation", mutation, declaredIn: { file, line } } };
      const outcome = await testMutant(evaluation, arm, order, run);
      const isKiller = ({ theCase }: Control): number => Number(theCase.id === outcome.killedBy);
      order = order.toSorted((a, b) => isKiller(b) - isKiller(a));
      results.push({ ...mutant, ...outcome });
      active.advance();
    }
    return results;
  };
  const results = await mapConcurrently(groups, concurrency * GROUPS_PER_SLOT, testGroup);
  const report: MutationReport = {
    files,
    generated,
    ...leftOutOf(controls),
    mutants: results.flat().sort((a, b) => a.position - b.position),
  };
  await folder.write(RunFile.mutation, redactReport(report, testbed.redactor));
  await folder.update({ plannedTrials: log.results().length + log.openTrials().length });
  return { status: "finished" };
}

/** Without every case's own result, a survivor might only be one whose killer did not run. */
async function runControls(
  evaluation: Evaluation,
  run: RunTrial,
  { begin, advance, concurrency }: ActiveRun,
): Promise<Outcome | Control[]> {
  const { cases } = evaluation;
  await begin("trials", cases.length);
  try {
    const controls = await mapConcurrently(cases, concurrency * CASES_PER_SLOT, (theCase) =>
      runControl(evaluation, theCase, run).finally(() => advance()),
    );
    if (controls.some(isUsable)) return controls;
    return {
      status: "stopped",
      message: "no case passes without a mutant, even in part, so none could kill one",
    };
  } catch (error) {
    if (!(error instanceof NoOutcomeError)) throw error;
    return { status: "incomplete", message: `without any mutant, ${error.message}` };
  }
}
