import {
  findWholeRun,
  type LatestRates,
  latestRates,
  type Run,
  type RunFolder,
  readRun,
  withoutHeldOut,
} from "@plumbline/runs";
import { type Calibrated, calibratedBy } from "@plumbline/trials";

/** Keeps one value until its key changes. A failure is forgotten. */
class Latest<Value> {
  #kept: { key: string; value: Promise<Value> } | undefined;

  get(key: string, compute: () => Promise<Value>): Promise<Value> {
    if (this.#kept?.key === key) return this.#kept.value;
    const kept = { key, value: compute() };
    this.#kept = kept;
    kept.value.catch(() => {
      if (this.#kept === kept) this.#kept = undefined;
    });
    return kept.value;
  }
}

/** What these screens need of the stored runs. A large one takes seconds to read, so each is read once. */
export class Stored {
  readonly #runs = { outputs: new Latest<Run>(), calibrate: new Latest<Run>() };
  readonly #calibrated = new Latest<Calibrated | undefined>();
  readonly #rates = new Latest<LatestRates | undefined>();

  constructor(private readonly evaluation: string) {}

  run(folder: RunFolder): Promise<Run> {
    const kind = folder.manifest.command === "calibrate" ? "calibrate" : "outputs";
    return this.#runs[kind].get(keyOf(folder), () => readRun(folder));
  }

  async calibrated(folder: RunFolder | undefined): Promise<Calibrated | undefined> {
    return folder && this.#calibrated.get(keyOf(folder), () => this.run(folder).then(calibratedBy));
  }

  /** The latest run's rates under a calibration, as `calibrate` prints them. */
  async rates(calibration: RunFolder): Promise<LatestRates | undefined> {
    const latest = await findWholeRun(this.evaluation);
    return this.#rates.get(`${keyOf(calibration)} ${latest?.directory}`, async () =>
      latestRates(this.evaluation, withoutHeldOut(await this.run(calibration))),
    );
  }
}

/** A run that is in progress, or is resumed, has more in it once it has ended. */
function keyOf({ directory, manifest: { outcome, durationMs } }: RunFolder): string {
  return `${directory} ${outcome ? `${outcome.status} ${durationMs}` : "running"}`;
}
