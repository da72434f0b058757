import {
  askedBy,
  type Case,
  CLEAN_ARM_ID,
  demandsOf,
  digestJson,
  type Evaluation,
  endpointsOf,
  withoutLabels,
} from "@plumbline/contracts";
import { probesOf, scoreGap } from "@plumbline/eval-quality";
import { formatProblem, InputError } from "@plumbline/io";
import {
  asStored,
  ExitCode,
  readBaseline,
  type ScoredRun,
  type StoredScore,
  summaryOf,
} from "@plumbline/runs";
import { checkFolder } from "../check/check-folder.js";
import type { Check, Finding, TierContext } from "./check.js";

const passed = (detail: string): Finding => ({ exit: ExitCode.ok, details: [detail] });

function failedIfAny(faults: string[], exit: number, otherwise: string): Finding {
  return faults.length > 0 ? { exit, details: faults } : passed(otherwise);
}

export const check: Check = async ({ path }) => {
  const { warnings } = await checkFolder(path);
  return { ...passed("has no authoring defects"), warnings: warnings.map(formatProblem) };
};

/** Loading compiles the contract and seals its brief, in every view. */
export const compile: Check = async ({ load }) => {
  await load();
  return passed("the contract compiles and its brief can be sealed");
};

export const apiConformance: Check = async ({ load }) => {
  await load();
  return passed("HTTP is built in, so there is no adapter to test");
};

export const replay: Check = async (context) => {
  let baseline: ScoredRun;
  try {
    baseline = await context.baseline();
  } catch (error) {
    const altered =
      error instanceof InputError && error.problems.some(({ rule }) => rule === "evidence-digest");
    if (altered) return { exit: ExitCode.replayDiffers, details: [error.message] };
    throw error;
  }
  const [stored, replayed] = [baseline.storedScore, summaryOf(baseline.score)].map(results);
  if (stored !== replayed) {
    return {
      exit: ExitCode.replayDiffers,
      details: [`the baseline says ${stored}; its records give ${replayed}`],
    };
  }
  const { verdict } = baseline.score;
  const warnings = [
    ...(verdict === "PASS" ? [] : [`the baseline's verdict is ${verdict}`]),
    ...expiredSince(baseline),
  ];
  return { ...passed("the baseline's records give its score"), warnings };
};

/** That is no change to the baseline, but the next run will count the gap. */
function expiredSince({ evaluation, score }: ScoredRun): string[] {
  const now = new Date();
  return (evaluation.contract?.coverageGaps ?? []).flatMap((gap) => {
    const { waiverId } = score.contract?.gaps.find(({ rule }) => rule === gap.rule) ?? {};
    return waiverId && !scoreGap(gap, now).waiverId
      ? `the waiver ${waiverId} of ${gap.rule} has expired since the baseline was scored`
      : [];
  });
}

export const gameability: Check = async ({ baseline }) => {
  const probes = probesOf((await baseline()).score).filter(
    (probe) => probe.class === "gameability",
  );
  const faults = probes
    .filter(({ state }) => state !== "caught")
    .map(({ id, state }) => `${id} is ${state}`);
  return failedIfAny(faults, ExitCode.weak, `${probes.length} gameability probe(s), none missed`);
};

export const oracleAgreement: Check = async ({ baseline }) => {
  const faults = probesOf((await baseline()).score).flatMap(
    ({ id: probeId, disagreements, cases }) => [
      ...disagreements.map((id) => `${probeId}: the evaluator and the check of ${id} disagree`),
      ...(cases.some(({ trials }) => trials.some(({ state }) => state === "unreached"))
        ? [`${probeId}: an oracle was never reached`]
        : []),
    ],
  );
  return failedIfAny(faults, ExitCode.weak, "the evaluator agrees with every check");
};

function results(score: StoredScore | undefined): string {
  const outcomes = score?.outcomes.map(
    ({ id, state, verdict }) => `${id === CLEAN_ARM_ID ? "the target" : id} ${state} ${verdict}`,
  );
  return [score?.verdict, ...(outcomes?.sort() ?? [])].join(", ");
}

/** Every tier's own check, which has something to say only of a baseline that is out of date. */
export async function staleness({ path, tier, load }: TierContext): Promise<Finding | undefined> {
  const baseline = await readBaseline(path);
  if (!baseline) return undefined;
  const { evaluation } = await load(baseline.manifest.partition);
  const [now, accepted] = [asStored(evaluation), baseline.evaluation].map((one) =>
    digestDemands(
      one,
      baseline.rules.loadsAsToday || one.contract
        ? askedBy
        : (testCase) => asWritten(testCase, baseline.rules.differingDefaults),
    ),
  );
  if (now === accepted) return undefined;
  const message =
    "what the evaluation asks has changed since the baseline was accepted; run, then `compare --accept`";
  return tier === "release"
    ? { exit: ExitCode.weak, details: [message] }
    : { ...passed("out of date"), warnings: [message] };
}

/** Leaves out what a release may load differently: compiled checks and default expectations. */
function asWritten(
  { id, input, reference, expectations }: Case,
  defaults: readonly string[],
): object {
  const written = expectations.filter((one) => !defaults.includes(one.id));
  return [id, input, reference, written.map((one) => [one.id, one.description])];
}

/** What is asked of the target, as against how it is reached and who judges it. */
function digestDemands(evaluation: Evaluation, describe: (one: Case) => object): string {
  const { cases, arms, contract } = evaluation;
  const criteria = evaluation.criteria.map(withoutLabels);
  const calls = contract
    ? [contract.operations, contract.referenceSets, contract.preflight]
    : endpointsOf(evaluation);
  return digestJson([cases.map(describe), calls, arms, criteria, demandsOf(evaluation)]);
}
