import { isDeepStrictEqual } from "node:util";
import { type RunSummary, summarize } from "@plumbline/reports";
import { type CalibrationDigest, type Run, recalibrated } from "@plumbline/runs";
import type { Damaged, Entry } from "./catalog.js";
import type { Figures } from "./figures.js";

/** The latest calibration of a run's judge on one of its criteria, where that differs from the run's own. */
export type LaterCalibration = CalibrationDigest & { by: Entry };

/** `all` has the runs and calibrations, the newest first. Only a run with a verdict has any. */
export async function laterCalibrations(
  entry: Entry,
  all: readonly (Entry | Damaged)[],
  figuresOf: (entry: Entry) => Promise<Figures | Damaged>,
): Promise<LaterCalibration[]> {
  const calibrationsOf = async (one: Entry): Promise<CalibrationDigest[]> => {
    const figures = await figuresOf(one);
    return ("calibrations" in figures && figures.calibrations) || [];
  };
  if (entry.manifest.outcome?.status !== "finished") return [];
  const open = new Map(
    (await calibrationsOf(entry)).map((calibration) => [calibration.subject, calibration]),
  );
  const latest: LaterCalibration[] = [];
  const isOpen = ({ subject }: CalibrationDigest): boolean =>
    open.has(subject) && !latest.some((one) => one.subject === subject);
  // A large run takes seconds to read, so only the newest of those with the same settings is.
  const seen = new Set<string>();
  for (const by of mayHaveCalibrated(entry, all)) {
    if (latest.length === open.size) break;
    if (seen.has(by.manifest.scoringVersion)) continue;
    const calibrations = await calibrationsOf(by);
    if (calibrations.length > 0) seen.add(by.manifest.scoringVersion);
    latest.push(...calibrations.filter(isOpen).map((calibration) => ({ ...calibration, by })));
  }
  return latest.filter((one) => !one.passed || one.evidence !== open.get(one.subject)?.evidence);
}

/** As far as their manifests tell, the newest first. */
function* mayHaveCalibrated(
  { manifest: own }: Entry,
  all: readonly (Entry | Damaged)[],
): Generator<Entry> {
  for (const one of all) {
    if (one.id <= own.invocationId) return;
    if (!one.manifest?.outcome || !isDeepStrictEqual(one.manifest.evaluator, own.evaluator))
      continue;
    const { scoringVersion, outcome } = one.manifest;
    // It passed the same gate on the same labels.
    if (scoringVersion === own.scoringVersion && outcome.status === "finished") return;
    yield one;
  }
}

/** What later calibrations of its judge make of a run. */
export class Later {
  readonly #run: Run;
  #summary: RunSummary | undefined;
  readonly hasFailedGate: boolean;
  /** The verdict that these labels give, where it is not the stored one. */
  readonly otherVerdict: RunSummary["verdict"];

  constructor(
    run: Run,
    calibrations: ReadonlyMap<string, Run>,
    /** The ID of the newest of them. */
    readonly calibratedIn: string,
  ) {
    this.#run = recalibrated(run, calibrations);
    this.hasFailedGate = this.#run.calibration?.passed === false;
    const verdict = this.#run.score?.verdict;
    this.otherVerdict = verdict === run.score?.verdict ? undefined : verdict;
  }

  /** Whether the stored verdict should no longer be relied on. */
  get isContrary(): boolean {
    return this.hasFailedGate || this.otherVerdict !== undefined;
  }

  get summary(): RunSummary {
    this.#summary ??= summarize(this.#run);
    return this.#summary;
  }
}
