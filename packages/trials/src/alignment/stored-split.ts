import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  allLabels,
  type Criterion,
  type Fingerprint,
  fingerprintOf,
  isAmong,
  type Label,
  LabelSplit,
  partsUnder,
  SPLIT_FORMAT,
} from "@plumbline/contracts";
import { readJson, writeJson } from "@plumbline/io";
import { type LabelToSplit, type Placed, splitLabels } from "@plumbline/judge-calibration";
import { populationsOf, runsFolder } from "@plumbline/runs";

/** `index` is its place among `allLabels`. */
type Unplaced = LabelToSplit & { index: number; label: Label; print: Fingerprint };
export type SplitLabel = Unplaced & Placed;

const PARTS = { tuning: "tuning", heldBack: "held-back" } as const;

export function splitsFolder(evaluationFolder: string): string {
  return join(runsFolder(evaluationFolder), "label-splits");
}

/** A rubric's labels in two parts. A label keeps its part for good, whatever the seed. */
export class StoredSplit {
  private constructor(
    private readonly path: string,
    readonly record: LabelSplit,
    readonly tuning: SplitLabel[],
    readonly heldBack: SplitLabel[],
    /** How many had been placed before. */
    readonly kept: number,
  ) {}

  /** It is on disk before anything is learned from it. */
  static async open(folder: string, criterion: Criterion, seed: string): Promise<StoredSplit> {
    const path = join(splitsFolder(folder), `${criterion.key}.json`);
    // The evaluation's own record goes with it to other machines, and `runs/` does not.
    const files = [criterion.tunedOnFile && resolve(folder, criterion.tunedOnFile), path];
    const earlier = await Promise.all(
      files.flatMap((file) => (file && existsSync(file) ? readJson(file, LabelSplit) : [])),
    );
    const before = {
      tuning: earlier.flatMap(({ tuning }) => tuning),
      heldBack: earlier.flatMap(({ heldBack }) => heldBack),
    };
    const given = labelsToSplit(criterion);
    const partOf = partsUnder(before, printsOf(given));
    const placed = given.map((one) => {
      const part = one.label.uncounted ? "tuning" : partOf(one.print, !!one.label.drawnFrom);
      return { ...one, part: part && PARTS[part] };
    });
    const labels = splitLabels(placed, seed);

    const isTuned = isAmong(printsOf(labels.filter(({ part }) => part === "tuning")));
    const tuning = labels.filter(({ print }) => isTuned(print));
    const heldBack = labels.filter(({ print }) => !isTuned(print));
    const attempts = earlier
      .filter((one) => {
        const wasIn = partsUnder(one, printsOf(given));
        return heldBack.some(({ print, label }) => wasIn(print, !!label.drawnFrom));
      })
      .flatMap((one) => one.attempts);
    const record = {
      ...SPLIT_FORMAT,
      tuning: distinct([...before.tuning, ...printsOf(tuning)]),
      heldBack: distinct([...before.heldBack, ...printsOf(heldBack)]),
      attempts: [...new Set(attempts)],
    };
    await writeJson(path, record);
    return new StoredSplit(
      path,
      record,
      tuning,
      heldBack,
      placed.filter(({ part }) => part).length,
    );
  }

  /** From 1. The same measurement again is the same attempt, since its answers are stored. */
  numberOf(attempt: string): number {
    const { attempts } = this.record;
    return attempts.indexOf(attempt) + 1 || attempts.length + 1;
  }

  async count(attempt: string): Promise<void> {
    if (!this.record.attempts.includes(attempt)) this.record.attempts.push(attempt);
    await writeJson(this.path, this.record);
  }
}

function labelsToSplit(criterion: Criterion): Unplaced[] {
  return allLabels(criterion).flatMap((label, index) => {
    const { uncounted, expectedLevel: expected, drawnFrom } = label;
    if (uncounted && uncounted !== "tuned") return [];
    const print = fingerprintOf(label.response, label.example);
    // Labels that were carried over a change of the target make one sample with the later ones.
    const samples = drawnFrom && ["all", ...populationsOf(label)];
    const input = print.input ?? drawnFrom?.caseId;
    return { index, label, print, expected, id: JSON.stringify(print), input, samples };
  });
}

function printsOf(labels: readonly Unplaced[]): Fingerprint[] {
  return labels.map(({ print }) => print);
}

function distinct(prints: Fingerprint[]): Fingerprint[] {
  return [...new Map(prints.map((print) => [JSON.stringify(print), print])).values()];
}
