import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  type Criterion,
  type Fingerprint,
  fingerprintOf,
  isAmong,
  type Label,
  LabelSplit,
  SPLIT_FORMAT,
} from "@plumbline/contracts";
import { readJson, writeJson } from "@plumbline/io";
import { type LabelToSplit, type Part, splitLabels } from "@plumbline/judge-calibration";
import { runsFolder } from "@plumbline/runs";

/** `index` is its place among `allLabels`. */
export type SplitLabel = LabelToSplit & { index: number; label: Label; print: Fingerprint };

/** With fewer, a judge is meant for these very inputs, and keeping them apart would leave nothing to split. */
const FEWEST_GROUPS = 20;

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
    const [tuned, held] = [
      earlier.flatMap(({ tuning }) => tuning),
      earlier.flatMap(({ heldBack }) => heldBack),
    ];
    const [wasTuned, wasHeld] = [isAmong(tuned), isAmong(held)];
    const partOf = ({ print, label }: SplitLabel): Part | undefined =>
      label.uncounted === "tuned" || wasTuned(print)
        ? "tuning"
        : wasHeld(print)
          ? "held-back"
          : undefined;
    const placed = grouped(criterion).map((one) => ({ ...one, part: partOf(one) }));
    const labels = splitLabels(placed, seed);

    const taken = labels.filter(({ part }) => part === "tuning");
    const isTuned = isAmong([...tuned, ...printsOf(taken)]);
    const heldBack = labels.filter(({ print }) => !isTuned(print));
    const attempts = earlier
      .filter((one) => printsOf(heldBack).some(isAmong(one.heldBack)))
      .flatMap((one) => one.attempts);
    const record = {
      ...SPLIT_FORMAT,
      tuning: distinct([...tuned, ...printsOf(taken)]),
      heldBack: distinct([...held, ...printsOf(heldBack)]),
      attempts: [...new Set(attempts)],
    };
    await writeJson(path, record);
    const tuning = labels.filter(({ print }) => isTuned(print));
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

/** An example would give away the level of another answer to its question, so those stay together. */
function grouped({ labels, uncountedLabels = [] }: Criterion): SplitLabel[] {
  const all = [...labels, ...uncountedLabels].flatMap((label, index) =>
    label.uncounted && label.uncounted !== "tuned"
      ? []
      : { index, label, print: fingerprintOf(label.response, label.example) },
  );
  const questionOf = ({ print, label }: (typeof all)[number]): string | undefined =>
    print.input ?? label.drawnFrom?.caseId;
  const hasEnough = new Set(all.map(questionOf)).size >= FEWEST_GROUPS;
  return all.map((one) => ({
    ...one,
    expected: one.label.expectedLevel,
    group: (hasEnough && questionOf(one)) || JSON.stringify(one.print),
    isDrawn: one.label.drawnFrom !== undefined,
  }));
}

function printsOf(labels: readonly SplitLabel[]): Fingerprint[] {
  return labels.map(({ print }) => print);
}

function distinct(prints: Fingerprint[]): Fingerprint[] {
  return [...new Map(prints.map((print) => [JSON.stringify(print), print])).values()];
}
