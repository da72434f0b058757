import { randomInt } from "node:crypto";
import { join, resolve } from "node:path";
import {
  type Criterion,
  type Label,
  type LoadedEvaluation,
  loadEvaluation,
} from "@plumbline/contracts";
import { groupBy, withRetries } from "@plumbline/helpers";
import { LockedError, lockFolder } from "@plumbline/io";
import { evaluationFolder, ignoreInGit, runsFolder, UsageError } from "@plumbline/runs";
import { editFile, type FileEdit, revertEdit } from "./file-edit.js";
import { findCalibration } from "./find-calibration.js";
import { appendCorrection, appendRows, type NewLabel } from "./label-rows.js";
import { type GivenLevel, givenLevel } from "./same-output.js";

/** `conflicts` were not saved, since the label file gives their outputs another level. */
export type Addition = {
  conflicts: (NewLabel & { given: GivenLevel })[];
  edits: FileEdit[];
  madeAt: string;
};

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

  /** Takes in what others have written. */
  reload(): Promise<LoadedEvaluation> {
    return this.#inTurn(() => this.#load());
  }

  /** A level that an output has already is written again, so that it outlasts an undo of the first. */
  add(labels: readonly NewLabel[]): Promise<Addition> {
    return this.#locked(async () => {
      const addition: Addition = { conflicts: [], edits: [], madeAt: new Date().toISOString() };
      const sound = labels.filter((label) => {
        const given = givenLevel(
          this.#criterion(label.item.criterion.key, label.level),
          label.item,
        );
        if (!given || given.level === label.level) return true;
        addition.conflicts.push({ ...label, given });
        return false;
      });
      const byFile = groupBy(sound, ({ item }) => this.#criterion(item.criterion.key).labelFile);
      for (const [file, own] of byFile)
        addition.edits.push(await this.#edit(file, (path) => appendRows(path, file, own)));
      return addition;
    });
  }

  /** Gives the label that `choose` picks a level after seeing the judge's. Its own level takes a correction back. */
  correct(key: string, choose: (today: LoadedEvaluation) => Label, level: number): Promise<void> {
    return this.#locked(async () => {
      const [criterion, label] = [this.#criterion(key, level), choose(this.latest)];
      if (level === (label.correctedLevel ?? label.expectedLevel)) return;
      await this.#edit(criterion.labelFile, (path) =>
        appendCorrection(path, criterion, label, level),
      );
    });
  }

  /** Removes those rows and no others. A label that a judge has graded stays, or the next would not be blind. */
  undo({ edits, madeAt }: Addition): Promise<"undone" | "file-edited" | "judge-checked"> {
    return this.#locked(async () => {
      const calibration = await findCalibration(this.evaluation);
      if (calibration && calibration.manifest.startedAt >= madeAt) return "judge-checked";
      for (const edit of edits) if (!(await revertEdit(edit))) return "file-edited";
      await this.#load();
      return "undone";
    });
  }

  /** Waits for the changes that are under way. */
  async close(): Promise<void> {
    await this.#queue;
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
