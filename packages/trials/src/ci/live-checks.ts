import { describeReason, strengthOf } from "@plumbline/eval-quality";
import {
  BaselineFolder,
  compareRuns,
  ExitCode,
  exitCodeOfRun,
  groupChanges,
  preflightFault,
  preflightReasons,
  type Run,
  readBaseline,
} from "@plumbline/runs";
import type { Check, Finding, Tier } from "./check.js";

export const preflightLive: Check = async ({ preflight }) => {
  const run = await preflight();
  const fault = preflightFault(run.preflight);
  return {
    exit: exitCodeOfRun(run),
    details: [
      ...(fault ? [fault.summary] : messageOf(run)),
      ...preflightReasons(run.preflight, "failed"),
    ],
    warnings: [...refusalsOf(run), ...preflightReasons(run.preflight, "exempt")],
    run,
  };
};

export const twinRun: Check = async ({ twinRun, tier }) => findingOf(await twinRun(), tier);

export const heldOut: Check = async ({ load, run, tier }) =>
  findingOf(await run(await load("held-out")), tier);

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
  // As any comparison that is refused here, this one only warns.
  if (new BaselineFolder(path).original()) {
    const warning = "the baseline is the original tool's; make a new one with `compare --accept`";
    return { exit: ExitCode.ok, details: ["against the baseline: refused"], warnings: [warning] };
  }
  const comparison = compareRuns(await readBaseline(path), { ...run, score });
  const changes = comparison.status === "compared" ? groupChanges(comparison) : [];
  const warnings = [
    ...(comparison.status === "refused" ? comparison.reasons : []),
    ...changes
      .filter(({ outcome }) => outcome === "regressions" || outcome === "undecided")
      .map(({ place, message }) => `${place}: ${message}`),
  ];
  return { exit: ExitCode.ok, details: [`against the baseline: ${comparison.status}`], warnings };
};

/** A floor that is missed, or that no probe tests, only warns, except before a release. */
function findingOf(run: Run, tier: Tier): Finding {
  const { score } = run;
  const exit = exitCodeOfRun(run);
  const refusals = refusalsOf(run);
  if (!score) return { exit, details: messageOf(run), warnings: refusals, run };
  const unmet = strengthOf(score).filter(({ decision }) => decision === "does-not-meet");
  const verdict = `the verdict is ${score.verdict}`;
  const reasons = [
    ...[...score.reasons, ...score.weaknesses].map(describeReason),
    ...unmet
      .filter(({ basis }) => basis === "not-comparable")
      .map((one) => `the ${one.class} class has too few whole trials to meet its floor`),
  ];
  const isSound = exit === ExitCode.ok || exit === ExitCode.weak;
  if (isSound && (unmet.length === 0 || tier !== "release")) {
    const warnings = [...refusals, ...reasons, ...score.warnings.map(describeReason)];
    return { exit: ExitCode.ok, details: [verdict], warnings, run };
  }
  const untested = unmet
    .filter(({ basis }) => basis === "no-eligible-probe")
    .map(
      (one) =>
        `no-eligible-probe: the ${one.class} class has a floor, and no probe in this run to test it; add one, or drop the floor`,
    );
  // The table shows the first line, which must not be that the verdict is PASS.
  const details = isSound ? [...untested, ...reasons, verdict] : [verdict, ...reasons];
  return { exit: isSound ? ExitCode.failed : exit, details, warnings: refusals, run };
}

/** A shallow clone, which is what CI usually has, refuses every probe taken from git history. */
function refusalsOf({ manifest }: Run): string[] {
  return manifest.refused.map(({ probeId, reason }) => `${probeId} was refused: ${reason}`);
}

function messageOf({ manifest: { outcome } }: Run): string[] {
  return outcome?.message ? [outcome.message] : [];
}
