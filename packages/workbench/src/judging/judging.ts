import { commandsOn } from "@plumbline/reports";
import type { Run, RunFolder } from "@plumbline/runs";
import { BackgroundCalibration, type Calibrated, calibratedBy, LabelBook } from "@plumbline/trials";
import type { Workbench } from "../workbench.js";

/** What the screens for labels and for the judge share while the server runs. */
export class Judging {
  readonly calibration: BackgroundCalibration;
  readonly command: ReturnType<typeof commandsOn>;
  readonly #studied = new WeakMap<Run, Calibrated | undefined>();
  #book: LabelBook | undefined;

  constructor(readonly workbench: Workbench) {
    const { evaluation, signal } = workbench;
    this.calibration = new BackgroundCalibration(evaluation, { signal });
    this.command = commandsOn(evaluation);
  }

  /** With the rubrics and labels as they are now. Rejects while their files are faulty. */
  async book(): Promise<LabelBook> {
    if (this.#book) await this.#book.reload();
    else {
      const opened = await LabelBook.open(this.workbench.evaluation);
      this.#book ??= opened;
    }
    return this.#book;
  }

  async calibrated(folder: RunFolder | undefined): Promise<Calibrated | undefined> {
    const run = folder && (await this.workbench.runs.read(folder));
    if (run && !this.#studied.has(run)) this.#studied.set(run, calibratedBy(run));
    return run && this.#studied.get(run);
  }
}
