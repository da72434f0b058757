import { randomInt } from "node:crypto";
import { join, resolve } from "node:path";
import {
  type Criterion,
  finalLevel,
  type Label,
  type LoadedEvaluation,
  loadEvaluation,
} from "@plumbline/contracts";
import { groupBy, withRetries } from "@plumbline/helpers";
import { LockedError, lockFolder, type Redactor } from "@plumbline/io";
import { evaluationFolder, ignoreInGit, runsFolder, UsageError } from "@plumbline/runs";
import { redactorFor } from "@plumbline/targets";
import { findCalibration } from "../calibration/find-calibration.js";
import { isSameRubric } from "../calibration/since-calibration.js";
import { editFile, type FileEdit, revertEdit } from "./file-edit.js";
import { appendCorrection, appendRows, type NewLabel } from "./label-rows.js";
import { type GivenLevel, givenLevel } from "./same-output.js";
import type { SampleItem } from "./sample.js";

/** `conflicts` were not saved, since the label file gives their outputs another level. */
export type SavedLabels = {
  conflicts: (NewLabel & { given: GivenLevel })[];
  edits: FileEdit[];
  madeAt: string;
};

/** A level means what the rubric on the screen said, so none is saved under another. */
export class RubricChangedError extends UsageError {
  constructor(key: string) {
    super(`the rubric ${key} has changed since that was shown`);
  }
}

const LOCK_ATTEMPTS = 200;

/** Loads what labelling needs: the rubrics, and the labels so far, however few. */
function loadLabels(evaluation: string): Promise<LoadedEvaluation> {
  return loadEvaluation(evaluation, { rubricsOnly: true, labelsOptional: true });
}

/**
 * An evaluation's label files, which several processes may write to. Each change takes the lock,
 * starts from what the files hold then, and is on disk when its call ends.
 */
export class LabelBook {
  #queue: Promise<unknown> = Promise.resolve();
  #redactor: Redactor | undefined;

  private constructor(
    readonly evaluation: string,
    private latest: LoadedEvaluation,
  ) {}

  /** `evaluation` is its folder or its main file. */
  static async open(evaluation: string): Promise<LabelBook> {
    return new LabelBook(evaluation, await loadLabels(evaluation));
  }

  /** As of the last change or `reload`. */
  get loaded(): LoadedEvaluation {
    return this.latest;
  }

  get folder(): string {
    return this.latest.location.folder;
  }

  /** Today's files, unlike a stored run, have not been redacted. */
  get redactor(): Redactor {
    this.#redactor ??= redactorFor(this.latest, process.env);
    return this.#redactor;
  }

  /** An item as a person may see it, on any screen or sheet. */
  shown(item: SampleItem): SampleItem {
    const { criterion, unfilled, evidence, pair, row } = item;
    const bare = (one: Criterion): Criterion => ({ ...one, labels: [], uncountedLabels: [] });
    const parts = { criterion: bare(criterion), unfilled: bare(unfilled), evidence, pair, row };
    return { ...item, ...this.redactor.json(parts) };
  }

  /** Takes in what others have written. */
  reload(): Promise<LoadedEvaluation> {
    return this.#inTurn(() => this.#load());
  }

  /** A level that an output has already is written again, so that it outlasts an undo of the first. */
  add(labels: readonly NewLabel[]): Promise<SavedLabels> {
    return this.#locked(async () => {
      const saved: SavedLabels = { conflicts: [], edits: [], madeAt: new Date().toISOString() };
      const rubrics = new Set(labels.map(({ item }) => item.unfilled));
      for (const shown of rubrics) this.#requireSame(shown);
      const sound = labels.filter((label) => {
        const given = givenLevel(
          this.#criterion(label.item.criterion.key, label.level),
          label.item,
        );
        if (!given || given.level === label.level) return true;
        saved.conflicts.push({ ...label, given });
        return false;
      });
      const byFile = groupBy(sound, ({ item }) => this.#criterion(item.criterion.key).labelFile);
      for (const [file, own] of byFile)
        saved.edits.push(await this.#edit(file, (path) => appendRows(path, file, own)));
      return saved;
    });
  }

  /**
   * Gives the label that `choose` picks a level after seeing the judge's, under the rubric that was
   * `shown`. Its own level takes a correction back.
   */
  correct(
    shown: Criterion,
    choose: (today: LoadedEvaluation) => Label,
    level: number,
  ): Promise<void> {
    return this.#locked(async () => {
      this.#requireSame(shown);
      const [criterion, label] = [this.#criterion(shown.key, level), choose(this.latest)];
      if (level === finalLevel(label)) return;
      await this.#edit(criterion.labelFile, (path) =>
        appendCorrection(path, criterion, label, level),
      );
    });
  }

  /** Removes those rows and no others. A label that a judge has graded stays, or the next would not be blind. */
  undo({ edits, madeAt }: SavedLabels): Promise<"undone" | "file-edited" | "calibrated"> {
    return this.#locked(async () => {
      const calibration = await findCalibration(this.evaluation);
      if (calibration && calibration.manifest.startedAt >= madeAt) return "calibrated";
      for (const edit of edits) if (!(await revertEdit(edit))) return "file-edited";
      await this.#load();
      return "undone";
    });
  }

  /** Waits for the changes that are under way. */
  async close(): Promise<void> {
    await this.#queue;
  }

  #requireSame(shown: Criterion): void {
    if (!isSameRubric(shown, this.#criterion(shown.key))) throw new RubricChangedError(shown.key);
  }

  #criterion(key: string, level?: number): Criterion & { labelFile: string } {
    const criterion = this.latest.evaluation.criteria.find((one) => one.key === key);
    if (criterion?.labelFile === undefined)
      throw new UsageError(`the evaluation names no label file for ${key}`);
    if (level !== undefined && !criterion.levels.some((one) => one.level === level))
      throw new UsageError(`${level} is not a level of ${key}`);
    return { ...criterion, labelFile: criterion.labelFile };
  }

  /** Rows with which the evaluation would not load are taken out again. */
  async #edit(file: string, append: (path: string) => Promise<void>): Promise<FileEdit> {
    const path = resolve(this.folder, file);
    const edit = await editFile(path, file, () => append(path));
    await this.#load().catch(async (error: unknown) => {
      await revertEdit(edit);
      throw error;
    });
    return edit;
  }

  async #load(): Promise<LoadedEvaluation> {
    this.latest = await loadLabels(this.evaluation);
    this.#redactor = undefined;
    return this.latest;
  }

  #locked<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      const runs = runsFolder(evaluationFolder(this.evaluation));
      await ignoreInGit(runs);
      const lock = await withRetries(async () => lockFolder(join(runs, "labelling")), pauseAfter);
      try {
        await this.#load();
        return await work();
      } finally {
        lock.release();
      }
    });
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }
}

/** Two that claim the lock at once both step back, so each waits for a time of its own. */
function pauseAfter(error: unknown, attempt: number): number {
  if (!(error instanceof LockedError) || attempt >= LOCK_ATTEMPTS) throw error;
  return randomInt(5, 45);
}
