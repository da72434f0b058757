import { relative } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import { formatPercent, plural } from "@plumbline/display";
import {
  type CalibrationStudy,
  type CriterionStudy,
  exitCodeOfRun,
  latestRates,
  preferredJudge,
  type Run,
  studyCalibration,
  withoutHeldOut,
} from "@plumbline/runs";
import { type CalibrateOptions, calibrateEvaluation } from "@plumbline/trials";
import type { Context, Ending } from "../context.js";
import type { Headline } from "../report/files.js";
import { reportCalibration } from "../report/report-calibration.js";
import { printStudy } from "../views/calibration.js";
import { printPassRates } from "../views/pass-rates.js";
import { withProgress } from "../views/progress.js";
import { describeSpending } from "../views/spending.js";

type Flags = Pick<CalibrateOptions, "stress" | "fresh" | "concurrency" | "maxRequests"> & {
  model?: string[];
  repeat?: number;
  partition?: "development" | "held-out";
};

export default async function calibrate(flags: Flags, context: Context): Promise<Ending> {
  const { model: models, repeat: repeats, partition, ...options } = flags;
  const { evaluation, terminal, command } = context;
  const { out } = terminal;
  const loaded = await loadEvaluation(evaluation, { rubricsOnly: true, partition });
  const run = await withProgress("calibrate", context, (controls) =>
    calibrateEvaluation(loaded, { ...options, ...controls, models, repeats }),
  ).then(withoutHeldOut);
  const { directory, manifest } = run;
  const { invocationId, outcome, spending } = manifest;
  const study = studyCalibration(run);
  const latest = study && (await latestRates(evaluation, run));
  if (study) printStudy(study, out);
  if (latest) {
    out.heading(`Run ${latest.runId}, corrected with these labels`);
    printPassRates(latest.passRates, out, command("label"));
  }

  const headline = study ? closingOf(study, context) : closingOfOutage(run);
  const page = await reportCalibration(run, { headline, study, latest });
  const facts = [
    ["Models", describeSpending(spending)],
    ["Report", relative(".", page)],
  ] as const;
  out.closing({ ...headline, facts: facts.filter(([, value]) => value) });
  return {
    exitCode: exitCodeOfRun(run),
    summary: outcome?.message ?? "the judge passed",
    directory,
    json: {
      runDirectory: directory,
      invocationId,
      ...outcome,
      ...study,
      latestRun: latest,
      spending,
    },
  };
}

function closingOfOutage({ manifest }: Run): Headline {
  const items = ["Give the same command again; a model's stored answers are not bought twice."];
  return { tone: "warn", result: "Incomplete", summary: manifest.outcome?.message ?? "", items };
}

function closingOf(study: CalibrationStudy, { command }: Context): Headline {
  const { name = "", criteria = [] } = preferredJudge(study) ?? {};
  if (!study.passed) {
    const items = study.judges.flatMap((judge) =>
      judge.criteria
        .filter(({ gate }) => !gate.passed)
        .map(({ key, gate, causes }) => {
          const where = study.comparison ? `${judge.name} on ${key}` : key;
          return `${where}: ${gate.failures[0]?.message}. ${causes[0]?.message ?? ""}`;
        }),
    );
    const summary = study.comparison ? "no judge passes the gate" : `${name} fails the gate`;
    return { tone: "bad", result: "Do not trust", summary, items };
  }
  const doubts = criteria.flatMap(doubtsAbout);
  const isOpen = criteria.some(({ reading }) => reading.standing !== "above");
  return {
    tone: doubts.length > 0 ? "warn" : "good",
    result: doubts.length > 0 ? "Passed, with doubts" : "Passed",
    summary: describeChoice(study, name),
    items: [
      ...doubts,
      ...(study.comparison ? [`To run with it, make ${name} the judge's model.`] : []),
    ],
    next: command(isOpen ? "label" : "run"),
  };
}

function describeChoice({ judges, comparison }: CalibrationStudy, name: string): string {
  const passing = judges.filter(({ passed }) => passed);
  if (!comparison) return `${name} passes the gate`;
  if (passing.length === 1) return `only ${name} passes the gate`;
  if (!comparison.cheapestPassing)
    return `${passing.map((judge) => judge.name).join(", ")} pass; not all report their tokens`;
  const merit = comparison.costUnit === "usd" ? "is the cheapest" : "uses the fewest tokens";
  return `${name} ${merit} of the ${passing.length} judges that pass`;
}

function doubtsAbout({ key, reading, stress, selfConsistency }: CriterionStudy): string[] {
  const { standing, moreLabels } = reading;
  const wavered = selfConsistency ? selfConsistency.n - selfConsistency.k : 0;
  return [
    standing !== "above" &&
      `the labels are too few to prove it${moreLabels ? `; that takes at least ${moreLabels} more` : ""}`,
    stress?.gaveIn.k && `stress raised ${formatPercent(stress.gaveIn.rate)} of the responses tried`,
    wavered > 0 && `repeats differed on ${plural(wavered, "label")}`,
  ].flatMap((doubt) => (doubt ? `${key}: ${doubt}` : []));
}
