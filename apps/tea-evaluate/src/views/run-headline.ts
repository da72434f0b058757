import { excerpt, formatCount, plural, type Tone } from "@plumbline/display";
import {
  type Failure,
  type ProbeScore,
  type Score,
  someOf,
  type Verdict,
} from "@plumbline/eval-quality";
import { formatShard } from "@plumbline/io";
import {
  type BaselineComparison,
  exitCodeOfRun,
  isWithheld,
  preflightFault,
  preflightReasons,
  type Run,
  studyCalibration,
} from "@plumbline/runs";
import type { Context } from "../context.js";
import type { Headline } from "../report/files.js";
import { describeTally, probesThatExpect, tallyOf } from "./run-tally.js";
import { passes, placeOf } from "./states.js";

type Command = Context["command"];

const TONES: Record<Verdict, Tone> = {
  PASS: "good",
  CONCERNS: "warn",
  FAIL: "bad",
  Invalid: "bad",
};
const MOST_EXAMPLES = 3;
const MOST_MISSES = 2;
const MOST_TO_RERUN = 5;

/** Did it pass, why not, and what helps next: the same words in the terminal and in every report. */
export function headlineOf(run: Run, command: Command, baseline?: BaselineComparison): Headline {
  const { score, manifest } = run;
  const { outcome, shard, partition } = manifest;
  const again: Command = (...words) =>
    command(...words, ...(partition === "both" ? [] : ["--partition", partition]));
  if (score) {
    const { verdict } = score;
    const isTrusted = exitCodeOfRun(run) === 0;
    return {
      tone: TONES[verdict],
      result: manifest.beforeState ? `${verdict} (BEFORE STATE)` : verdict,
      summary: describeTally(tallyOf(run)),
      items: reasonsOf(run, score),
      next: isTrusted
        ? nextAfterPass(run, command, baseline)
        : again("run", ...rerunFlags(run), ...(manifest.outputsOf ? ["--reuse-outputs"] : [])),
    };
  }
  if (outcome?.status !== "finished" && outcome?.status !== "stopped")
    return incomplete(run, command, again);
  if (exitCodeOfRun(run) !== 0) return stopped(run, command, again);
  if (!shard)
    return {
      tone: "good",
      result: "Ready",
      summary: readiness(run),
      items: [],
      next: again("run"),
    };
  return {
    tone: "neutral",
    result: `Shard ${formatShard(shard)} done`,
    summary: "there is no verdict until the shards are merged",
    items: ["Gather every shard's run folder in one folder, such as shards."],
    next: command("merge", "shards"),
  };
}

export function describeFailure(failure: Failure, length = 120): string {
  if (isWithheld(failure)) return "a held-out check did not hold";
  return `expected ${excerpt(failure.expected, length)}; got ${excerpt(failure.actual, length)}`;
}

function reasonsOf(run: Run, { reasons, weaknesses }: Score): string[] {
  const isShort = run.evaluation.form === "short";
  const examples = probesThatExpect(run, "pass")
    .filter(({ verdict }) => verdict !== "PASS")
    .flatMap(({ probeId, heldOut, cases }) => {
      const failing = cases.filter((one) => !passes(one));
      if (heldOut && failing.length > 0)
        return `did not pass: ${someOf(failing.map(({ caseId }) => caseId))}`;
      return failing.slice(0, MOST_EXAMPLES).flatMap(({ caseId, trials }) => {
        const failure = trials.flatMap(({ failures }) => failures).find((one) => !isWithheld(one));
        return failure ? `${isShort ? caseId : probeId}: ${describeFailure(failure)}` : [];
      });
    });
  // Where the target fails, a missed defect says little about the evaluation.
  const isSound = probesThatExpect(run, "pass").every(passes);
  const missed = probesThatExpect(run, "fail").filter(({ state }) => state === "missed");
  const advice = `Add ${isShort ? "a case or an expectation" : "an oracle"} that fails with ${missed.length === 1 ? "this defect" : "each missed defect"}.`;
  return [
    ...examples.slice(0, MOST_EXAMPLES),
    ...reasons.map((reason) => (isShort ? reason.replace(/^clean: /, "") : reason)),
    ...(isSound ? weaknesses.filter(() => !isPlainMiss(run, missed)) : []),
    ...(isSound && missed.length > 0 ? [advice] : []),
  ];
}

/** With the default floor, "below the floor of 1" only repeats that a defect was missed. */
function isPlainMiss({ score }: Run, missed: ProbeScore[]): boolean {
  const isNamed = score?.verdict === "CONCERNS" && missed.length > 0;
  return isNamed && score.strength.every(({ floor }) => floor === 1);
}

function nextAfterPass(
  { manifest }: Run,
  command: Command,
  baseline?: BaselineComparison,
): string | undefined {
  if (manifest.caseIds || manifest.outputsOf) return command("run");
  if (manifest.beforeState || !baseline) return undefined;
  if (baseline.status !== "compared") return command("compare", "--accept");
  if (baseline.regressions.length > 0) return command("compare");
  return baseline.improvements.length > 0 ? command("compare", "--accept") : undefined;
}

/** A few failing cases are quicker to try again alone. Doing so would tune the target to held-out ones. */
function rerunFlags(run: Run): string[] {
  const failing = probesThatExpect(run, "pass")
    .filter(({ heldOut }) => !heldOut)
    .flatMap(({ cases }) => cases.filter((one) => !passes(one)))
    .map(({ caseId }) => caseId);
  const helps =
    run.evaluation.form === "short" &&
    run.score?.verdict === "FAIL" &&
    failing.length > 0 &&
    failing.length <= MOST_TO_RERUN &&
    failing.every((id) => !id.startsWith("-"));
  return helps ? ["--case", ...failing] : [];
}

function readiness({ preflight }: Run): string {
  return preflight
    ? `${plural(preflight.checks.length, "preflight check")} found no fault`
    : "the target is set up and every defect applies; nothing was called";
}

function incomplete({ manifest, openTrials }: Run, command: Command, again: Command): Headline {
  const byProblem = new Map<string, string[]>();
  for (const { caseId, problem } of openTrials) {
    const caseIds = byProblem.get(problem) ?? [];
    byProblem.set(problem, caseIds);
    caseIds.push(caseId);
  }
  const items = [...byProblem].map(([problem, [first, ...others]]) => {
    const more = others.length > 0 ? ` and ${plural(others.length, "more trial")}` : "";
    return `${first}${more}: ${excerpt(problem, 300)}`;
  });
  const cause = manifest.outcome?.message ?? "it ended early";
  const summary = cause.endsWith("yields no record")
    ? `${formatCount(openTrials.length)} of ${plural(manifest.plannedTrials, "trial")} could not run`
    : cause;
  const isRun = manifest.command === "run";
  return {
    tone: "warn",
    result: "Incomplete",
    summary: isRun ? `${summary}, so there is no verdict yet` : summary,
    items,
    next: isRun ? command("run", "--resume", manifest.invocationId) : again("preflight"),
  };
}

function stopped(run: Run, command: Command, again: Command): Headline {
  const { manifest, calibration, preflight, qualification } = run;
  const stop = { tone: "bad", result: `Stopped at ${manifest.stage}` } as const;
  if (calibration && !calibration.passed) {
    const summary = "the judge fails its gate, so no trial counts";
    return { ...stop, summary, items: faultsOfJudge(run), next: command("calibrate") };
  }
  if (qualification && !qualification.passed) {
    const items = qualification.probes
      .filter(({ agreement }) => agreement < qualification.minimumAgreement)
      .map(({ probeId, attempts }) => {
        const right = attempts.filter(({ agrees }) => agrees).length;
        return `${probeId}: right in ${right} of ${plural(attempts.length, "attempt")}`;
      });
    const summary = "the evaluating agent gets probes with a known answer wrong";
    return { ...stop, summary, items, next: again("run") };
  }
  const items = preflightReasons(preflight, "failed").map((reason) => excerpt(reason, 400));
  const summary =
    preflightFault(preflight)?.summary ?? "the target cannot be measured, so no trial ran";
  return { ...stop, summary, items, next: again("preflight") };
}

/** The diagnosis comes before the examples, since it says what to change. */
function faultsOfJudge(run: Run): string[] {
  const judges = studyCalibration(run)?.judges ?? [];
  const failed = judges.flatMap(({ criteria }) => criteria.filter(({ gate }) => !gate.passed));
  const misses = failed.flatMap(({ items }) => items.filter((one) => one.actual !== one.expected));
  return [
    ...failed.flatMap(({ key, gate }) => gate.failures.map(({ message }) => `${key}: ${message}`)),
    ...failed.flatMap(({ key, causes: [cause] }) => (cause ? `${key}: ${cause.message}` : [])),
    ...misses
      .slice(0, MOST_MISSES)
      .map(
        ({ response, expected, actual, note, source }) =>
          `${placeOf(source)}: "${excerpt(response, 60)}" is labelled ${expected}; the judge gave ${actual ?? "no level"}: ${excerpt(note, 120)}`,
      ),
  ];
}
