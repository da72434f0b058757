import { readBaseline } from "../baseline/baseline.js";
import { compareRuns } from "../baseline/compare.js";
import { ExitCode, exitCodeOfRun } from "../exit-code.js";
import { withoutHeldOut } from "../run/held-out.js";
import { preflightEvaluation } from "../run/preflight-evaluation.js";
import { runEvaluation } from "../run/run-evaluation.js";
import type { Run } from "../store/stored-run.js";
import type { Check, Finding, Tier } from "./check.js";

export const preflightLive: Check = async ({ load, options }) => {
  const run = withoutHeldOut(await preflightEvaluation(await load(), options));
  const reasons = run.preflight?.checks.flatMap(
    ({ outcome, reason }) => (outcome === "failed" && reason) || [],
  );
  const details = [...messageOf(run), ...(reasons ?? [])];
  return { exit: exitCodeOfRun(run), details, warnings: refusalsOf(run), run };
};

export const twinRun: Check = async ({ twinRun, tier }) => findingOf(await twinRun(), tier);

export const heldOut: Check = async ({ load, options, tier }) =>
  findingOf(withoutHeldOut(await runEvaluation(await load("held-out"), options)), tier);

export const judgeCalibration: Check = async ({ twin, twinRun }) => {
  if ((await twin()).evaluation.criteria.length === 0)
    return { exit: ExitCode.ok, details: ["there is no rubric"] };
  const run = await twinRun();
  if (!run.calibration?.passed) return { exit: exitCodeOfRun(run), details: messageOf(run), run };
  return { exit: ExitCode.ok, details: ["the judge passed calibration"] };
};

export const strengthComparison: Check = async ({ path, tier, twinRun }) => {
  const run = await twinRun();
  const { score } = run;
  if (!score || score.verdict === "FAIL" || score.verdict === "Invalid")
    return findingOf(run, tier);
  const comparison = compareRuns(await readBaseline(path), { ...run, score });
  const warnings = [
    ...(comparison.status === "refused" ? comparison.reasons : []),
    ...(comparison.status === "compared"
      ? [...comparison.regressions, ...comparison.undecided]
      : []
    ).map(({ probeId, message }) => `${probeId} ${message}`),
  ];
  return { exit: ExitCode.ok, details: [`against the baseline: ${comparison.status}`], warnings };
};

/** A missed floor only warns, except before a release. */
function findingOf(run: Run, tier: Tier): Finding {
  const { score } = run;
  const exit = exitCodeOfRun(run);
  const refusals = refusalsOf(run);
  if (!score) return { exit, details: messageOf(run), warnings: refusals, run };
  const unmet = score.strength.filter(
    ({ decision, eligible }) => decision === "does-not-meet" && eligible > 0,
  );
  const verdict = `the verdict is ${score.verdict}`;
  const reasons = [
    ...score.reasons,
    ...score.weaknesses,
    ...unmet
      .filter(({ basis }) => basis === "not-comparable")
      .map((one) => `the ${one.class} class has too few whole trials to meet its floor`),
  ];
  const isSound = exit === ExitCode.ok || exit === ExitCode.weak;
  if (isSound && (unmet.length === 0 || tier !== "release")) {
    const warnings = [...refusals, ...reasons, ...score.warnings];
    return { exit: ExitCode.ok, details: [verdict], warnings, run };
  }
  const details = [verdict, ...reasons];
  return { exit: isSound ? ExitCode.failed : exit, details, warnings: refusals, run };
}

/** A shallow clone, which is what CI usually has, refuses every probe taken from git history. */
function refusalsOf({ manifest }: Run): string[] {
  return manifest.refused.map(({ probeId, reason }) => `${probeId} was refused: ${reason}`);
}

function messageOf({ manifest: { outcome } }: Run): string[] {
  return outcome?.message ? [outcome.message] : [];
}
