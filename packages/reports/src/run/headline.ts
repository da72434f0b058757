import { excerpt, formatCount, formatList, plural, type Tone } from "@plumbline/display";
import { describeReason, isError, type Score, type Verdict } from "@plumbline/eval-quality";
import { groupBy } from "@plumbline/helpers";
import { formatShard } from "@plumbline/io";
import { isWithheld, preflightFault, type Run } from "@plumbline/runs";
import { alignStep } from "../calibration/next-step.js";
import { describeMiss, disagreementsOf, failedCriteria } from "../calibration/summary.js";
import type { Headline } from "../parts/outline.js";
import { type CommandOf, commandsOn, present } from "../parts/words.js";
import { sentenceOf } from "../variants/wording.js";
import type { BaselineChange } from "./baseline.js";
import { whyContractStopped } from "./contract.js";
import { describeCounts, describeFailureAt, type RunSummary, summarize } from "./summary.js";

export const VERDICT_TONES: Record<Verdict, Tone> = {
  PASS: "good",
  CONCERNS: "warn",
  FAIL: "bad",
  Invalid: "bad",
};
const READ_RUNS = ["compare", "merge"];
const MOST_EXAMPLES = 3;
const MOST_MISSES = 2;
const MOST_TO_RERUN = 5;

/** Did it pass, why not, and what helps next: the same words in the terminal and in every file. */
export function headlineOf(
  summary: RunSummary,
  commandOf: CommandOf = commandsOn(),
  baseline?: BaselineChange,
): Headline {
  const { run, exitCode } = summary;
  const { score, manifest, preflight } = run;
  const command = commandsFor(run, commandOf);
  const { outcome, shard, partition } = manifest;
  const again: CommandOf = (...words) =>
    command(...words, ...(partition === "both" ? [] : ["--partition", partition]));
  if (score) {
    const reuse = manifest.outputsOf ? ["--reuse-outputs"] : [];
    return {
      tone: VERDICT_TONES[score.verdict],
      result: nameVerdict(run, score),
      summary: present(run.evaluation.variants?.firstId, describeCounts(summary)).join(": "),
      items: [
        ...present(sentenceOf(summary.comparison)),
        ...examplesOf(summary),
        ...reasonsOf(summary, score),
      ],
      next:
        exitCode === 0
          ? nextAfterPass(run, command, baseline)
          : again("run", ...rerunFlags(summary), ...reuse),
    };
  }
  if (outcome?.status !== "finished" && outcome?.status !== "stopped")
    return incomplete(run, command, again);
  if (exitCode !== 0) {
    const cause = whyJudgeStopped(summary, command) ?? whyContractStopped(run, again);
    return { tone: "bad", result: `Stopped at ${manifest.stage}`, ...cause };
  }
  if (shard) {
    return {
      tone: "neutral",
      result: `Shard ${formatShard(shard)} done`,
      summary: "there is no verdict until the shards are merged",
      items: ["Gather every shard's run folder in one folder, such as shards."],
      next: command("merge", "shards"),
    };
  }
  const readiness = preflight
    ? `${plural(preflight.checks.length, "preflight check")} found no fault`
    : "the target is set up and every defect applies; nothing was called";
  return { tone: "good", result: "Ready", summary: readiness, items: [], next: again("run") };
}

/** The CLI cannot load an evaluation that is written in code, so it can only read its runs. */
export function commandsFor({ manifest }: Run, commandOf: CommandOf): CommandOf {
  return (name, ...words) =>
    manifest.provenance?.code && !READ_RUNS.includes(name) ? "" : commandOf(name, ...words);
}

/** The headline of a run's report, without the rest. What is held out stays hidden. */
export function runHeadline(run: Run): Headline {
  return headlineOf(summarize(run));
}

/** Scripts match `score --run <id>`, `BEFORE STATE` and the messages of a run that stopped. */
export function lastLineOf(run: Run): string {
  const { score, manifest } = run;
  const { invocationId, outcome, shard } = manifest;
  if (score) return `${nameVerdict(run, score)}; to score it again: score --run ${invocationId}`;
  if (outcome?.message) return outcome.message;
  if (shard) return `shard ${formatShard(shard)} is done`;
  return preflightFault(run.preflight)?.summary ?? "the target can be measured";
}

function nameVerdict({ manifest }: Run, { verdict }: Score): string {
  return manifest.beforeState ? `${verdict} (BEFORE STATE)` : verdict;
}

function examplesOf({ cases }: RunSummary): string[] {
  const failing = cases.filter(({ passed, decides }) => decides && !passed);
  const heldOut = failing.filter((one) => one.heldOut).map(({ id }) => id);
  if (heldOut.length > 0) return [`did not pass: ${formatList(heldOut, MOST_TO_RERUN)}`];
  return failing.slice(0, MOST_EXAMPLES).flatMap(({ id, failures }) => {
    // A function's error is among the reasons, with its traceback.
    const failure = failures.find(
      (one) => !isWithheld(one) && !(one.isSentence && isError(one.status)),
    );
    return failure ? describeFailureAt(id, failure) : [];
  });
}

function reasonsOf({ terms, defects, targetPasses }: RunSummary, score: Score): string[] {
  const reasons = score.reasons.map(describeReason);
  // Where the target fails, a missed defect says little about the evaluation.
  if (!targetPasses) return reasons;
  const missed = defects.filter(({ status }) => status === "missed").length;
  if (missed === 0) return [...reasons, ...score.weaknesses.map(describeReason)];
  // Where every defect must be caught, a weakness only repeats the reasons for CONCERNS.
  const weaknesses = score.weaknesses.filter(
    (one) => score.verdict !== "CONCERNS" || (one.code === "class-below-floor" && one.floor < 1),
  );
  const advice = `Add ${terms.check} that fails with ${missed === 1 ? "this defect" : "each missed defect"}.`;
  return [...reasons, ...weaknesses.map(describeReason), advice];
}

function nextAfterPass(
  { manifest, score }: Run,
  command: CommandOf,
  baseline: BaselineChange | undefined,
): string | undefined {
  if (score?.reasons.some(({ code }) => code === "labels-doubt-pass")) return command("label");
  if (manifest.untilDecided) return undefined;
  if (manifest.caseIds || manifest.outputsOf) return command("run");
  if (manifest.beforeState || !baseline || baseline.status === "unreadable") return undefined;
  if (baseline.status !== "compared") return command("compare", "--accept");
  if (baseline.regressions.length > 0) return command("compare");
  return baseline.improvements.length > 0 ? command("compare", "--accept") : undefined;
}

/** A few failing cases are quicker to try again alone. Doing so would tune the target to held-out ones. */
function rerunFlags({ run, cases, verdict }: RunSummary): string[] {
  if (run.results.some(({ importedFor }) => importedFor)) return [];
  const failing = cases
    .filter((one) => one.isCase && !one.passed && !one.heldOut)
    .map(({ id }) => id);
  const helps =
    verdict === "FAIL" &&
    failing.length > 0 &&
    failing.length <= MOST_TO_RERUN &&
    failing.every((id) => !id.startsWith("-"));
  return helps ? ["--case", ...failing] : [];
}

function incomplete({ manifest, openTrials }: Run, command: CommandOf, again: CommandOf): Headline {
  const items = [...groupBy(openTrials, ({ problem }) => problem)].map(([problem, trials]) => {
    const { caseId, variantId } = trials[0] ?? {};
    const more = trials.length > 1 ? ` and ${plural(trials.length - 1, "more trial")}` : "";
    return `${caseId}${variantId ? ` under ${variantId}` : ""}${more}: ${excerpt(problem, 300)}`;
  });
  const cause = manifest.outcome?.message ?? "it ended early";
  const summary = manifest.outcome?.triedEveryTrial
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

/** The diagnosis comes before the examples, since it says what to change. */
function whyJudgeStopped(
  { run: { calibration, evaluation }, study }: RunSummary,
  command: CommandOf,
): Pick<Headline, "summary" | "items" | "next"> | undefined {
  if (!calibration || calibration.passed) return undefined;
  const failed = study?.judges.flatMap(failedCriteria) ?? [];
  const step = study && alignStep(evaluation, study, command);
  const misses = failed.flatMap(disagreementsOf).slice(0, MOST_MISSES);
  const items = [
    ...failed.flatMap(({ key, gate }) => gate.failures.map(({ message }) => `${key}: ${message}`)),
    ...failed.flatMap(({ key, causes: [cause] }) => (cause ? `${key}: ${cause.message}` : [])),
    ...(step?.items ?? []),
    ...misses.map(describeMiss),
  ];
  const summary = "the judge fails its gate, so no trial counts";
  return { summary, items, next: step?.next ?? command("calibrate") };
}
