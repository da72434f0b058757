import { plural } from "@plumbline/display";
import { count } from "@plumbline/helpers";
import { formatShard } from "@plumbline/io";
import {
  type CostFigure,
  correctedRates,
  costFigures,
  type Label,
  present,
  VERDICT_TONES,
} from "@plumbline/reports";
import {
  type CalibrationDigest,
  type CaseRate,
  calibrationsOf,
  caseRates,
  earlyStopOf,
  measuresOf,
  type Run,
  type RunStatus,
  withoutHeldOut,
} from "@plumbline/runs";

/** The little that a list needs of a run. */
export type Figures = {
  /** Its verdict, or why it has none. */
  state: Label;
  /** How it falls short of a whole run of the target. Its rate then says nothing of the others'. */
  limits: string[];
  remark?: string;
  /** The judge failed its gate. */
  isJudgeStopped?: boolean;
  rate?: CaseRate;
  /** The corrected rates that were held against a minimum, in words. */
  corrected?: string[];
  /** Given for a whole run with a verdict. */
  measures?: ReturnType<typeof measuresOf>;
  calibrations?: CalibrationDigest[];
  defects?: { k: number; n: number };
  cost?: CostFigure;
  /** While it runs. */
  status?: RunStatus;
};

export function figuresOf(whole: Run): Figures {
  const run = withoutHeldOut(whole);
  const { score, evaluation } = run;
  const limits = limitsOf(run);
  const [cost] = costFigures(run);
  const calibrations = calibrationsOf(whole);
  if (!score) return { ...unscored(run), limits, cost, calibrations };
  const caught = count(score.defects, ({ state }) => state === "caught");
  // A green PASS would read as the whole evaluation's.
  const isPartialPass = limits.length > 0 && score.verdict === "PASS";
  return {
    state: {
      tone: isPartialPass ? "neutral" : VERDICT_TONES[score.verdict],
      status: score.verdict,
    },
    limits,
    remark:
      evaluation.variants &&
      `${evaluation.variants.firstId}, of ${plural(evaluation.variants.others.length + 1, "variant")}`,
    rate: caseRates(run)?.overall,
    corrected: correctedRates(run),
    measures: limits.length === 0 ? measuresOf(whole) : undefined,
    calibrations,
    defects: score.defects.length > 0 ? { k: caught, n: score.defects.length } : undefined,
    cost,
  };
}

export function figuresSoFar(status: RunStatus): Figures {
  const { spending, targetSpending } = status;
  const [cost] = costFigures({ manifest: { spending }, targetSpending });
  return { state: { tone: "neutral", status: "Running" }, limits: [], cost, status };
}

function limitsOf(run: Run): string[] {
  const { caseIds, untilDecided, shard, partition, outputsOf, beforeState } = run.manifest;
  const stop = earlyStopOf(run);
  return present(
    shard && `shard ${formatShard(shard)}`,
    caseIds && plural(run.evaluation.cases.length, "chosen case"),
    untilDecided && `until decided${stop ? `, ${stop.cases} of ${plural(stop.of, "case")}` : ""}`,
    // A short form lies wholly in one partition.
    run.evaluation.contract && partition !== "both" && `${partition} partition`,
    outputsOf && "reused outputs",
    beforeState && "before state",
  );
}

function unscored({
  manifest,
  openTrials,
}: Run): Pick<Figures, "state" | "remark" | "isJudgeStopped"> {
  const { outcome, stage } = manifest;
  switch (outcome?.status) {
    case "finished":
      return { state: { tone: "neutral", status: "Shard" }, remark: "no verdict until merged" };
    case "stopped": {
      const isJudgeStopped = stage === "calibration";
      const remark = isJudgeStopped ? "the judge failed its gate" : `at ${stage}`;
      return { state: { tone: "bad", status: "Stopped" }, remark, isJudgeStopped };
    }
    case "incomplete": {
      const remark = outcome.triedEveryTrial
        ? `${plural(openTrials.length, "trial")} could not run`
        : `ended during ${stage}`;
      return { state: { tone: "warn", status: "Incomplete" }, remark };
    }
    default:
      return { state: { tone: "warn", status: "Killed" }, remark: `during ${stage}` };
  }
}
