import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import {
  appendLabels,
  appendPairs,
  Choice,
  type Criterion,
  type LabelRow,
  type PairRow,
  pairIn,
} from "@plumbline/contracts";
import { type Lock, lockFolder, readJson, writeAtomic, writeJson } from "@plumbline/io";
import { ignoreInGit, runsFolder, UsageError } from "@plumbline/runs";
import * as z from "zod";
import type { SampleItem } from "./sample.js";

export type NewLabel = { item: SampleItem; level: number };

type Edit = { path: string; before: Buffer | undefined; after: Buffer | undefined };

const LONG_FORM_JSON = "policy/judge-calibration.json";
const ItemsFile = z.looseObject({ items: z.array(z.unknown()) });

/** An evaluation's label files, held by one process. Every change is on disk when its call ends. */
export class LabelBook {
  readonly #edits: Edit[] = [];

  private constructor(
    readonly folder: string,
    private readonly lock: Lock,
  ) {}

  static async open(folder: string): Promise<LabelBook> {
    await ignoreInGit(runsFolder(folder));
    return new LabelBook(folder, lockFolder(join(runsFolder(folder), "labelling")));
  }

  async add(labels: readonly NewLabel[]): Promise<void> {
    for (const file of new Set(labels.map(({ item }) => item.criterion.labelFile))) {
      if (file === undefined) throw new TypeError("Inline labels cannot be added to");
      const own = labels.filter(({ item }) => item.criterion.labelFile === file);
      const path = resolve(this.folder, file);
      const before = await contentOf(path);
      if (file === LONG_FORM_JSON) await appendItems(path, own);
      else if (own.some(({ item }) => item.pair)) await appendPairs(path, own.flatMap(pairRowsOf));
      else await appendLabels(path, own.map(rowOf));
      this.#edits.push({ path, before, after: await contentOf(path) });
    }
  }

  /** Puts back the file as it was before the last addition, unless someone has edited it since. */
  async undo(): Promise<boolean> {
    const edit = this.#edits.at(-1);
    if (!edit?.after || !(await contentOf(edit.path))?.equals(edit.after)) return false;
    await (edit.before ? writeAtomic(edit.path, edit.before) : rm(edit.path));
    this.#edits.pop();
    return true;
  }

  close(): void {
    this.lock.release();
  }
}

/** Rewriting a user's YAML could disturb it, so inline labels are copied out for them to point to. */
export async function requireLabelFiles(
  folder: string,
  criteria: readonly Criterion[],
): Promise<void> {
  const changes: string[] = [];
  for (const criterion of criteria.filter(({ labelFile }) => labelFile === undefined)) {
    const { key, compares } = criterion;
    const file = `${key}.labels.csv`;
    const exists = existsSync(join(folder, file));
    if (!exists) await copyLabels(criterion, join(folder, file));
    const state = exists ? "check that it holds them all" : "they have been copied there";
    changes.push(
      `under ${compares ? "preferences" : "rubrics"}.${key}, replace the list with "labels: ${file}" (${state})`,
    );
  }
  if (changes.length > 0)
    throw new UsageError(`labels are saved to a file, and these are inline: ${changes.join("; ")}`);
}

function copyLabels({ labels, compares }: Criterion, path: string): Promise<void> {
  const rows = labels.map(({ response, expectedLevel: level, example }) => {
    const { input, reference, columns } = example;
    return { row: { response, level, input, reference, columns }, pair: pairIn(example) };
  });
  return compares
    ? appendPairs(
        path,
        rows.map(({ row, pair }) => ({ ...row, ...pair })),
      )
    : appendLabels(
        path,
        rows.map(({ row }) => row),
      );
}

function rowOf({ item, level }: NewLabel): LabelRow {
  return { ...item.row, level };
}

function pairRowsOf({ item: { row, pair, ties = [] }, level }: NewLabel): PairRow[] {
  const tied = ties.flatMap((item) => pairRowsOf({ item, level: Choice.tie }));
  return pair ? [...tied, { ...row, ...pair, level }] : [];
}

async function appendItems(path: string, labels: readonly NewLabel[]): Promise<void> {
  const file = await readJson(path, ItemsFile);
  const added = labels.map(({ item: { criterion, row }, level }) => {
    const { rubricId, criterionId } = criterion;
    return { rubricId, criterionId, ...row, criterion: undefined, expectedLevel: level };
  });
  await writeJson(path, { ...file, items: [...file.items, ...added] });
}

async function contentOf(path: string): Promise<Buffer | undefined> {
  return existsSync(path) ? readFile(path) : undefined;
}
