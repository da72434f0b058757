import { asShown, type Value } from "../columns/value.js";
import type { Folder } from "../folder.js";
import {
  type CriterionLabels,
  distinctPairs,
  type WrittenLabel,
} from "../labels/distinct-labels.js";
import { HOW_TO_GET_LABELS } from "../labels/label-file.js";
import { readChoice, readPairs, type WrittenPair } from "../labels/pair-file.js";
import { Choice, isIdentical, pairExample, pairIn } from "../model/index.js";
import type { Entry } from "./entry.js";
import { suggest } from "./nearest.js";
import { answerOf, placedRows, placeOf, sourceOf } from "./rubric-labels.js";

type PlacedPair = WrittenPair & { entry: Entry };

/** A preference, as far as reading its labels needs it. `names` are those of all preferences. */
type Source = { name: string; names: string[]; labelFile?: string; labelsOptional: boolean };

const WRITE_WORDS = "write first, second or tie";

/** What makes a column one of codes, in which even 1 may mean either answer. */
const CODE = /^\s*(?:[-+]?\d*[.,]?\d+|true|false|yes|no)\s*$/i;

export async function readPairLabels(
  list: Entry,
  source: Source,
  folder: Folder,
): Promise<CriterionLabels> {
  const known = folder.problems.length;
  const { labelFile, labelsOptional } = source;
  const rows =
    labelFile === undefined
      ? list.items().map(inlinePair)
      : await filePairs(labelFile, source, folder);
  const coded = rows.find(({ better = "" }) => CODE.test(better) && !readChoice(better));
  if (coded) {
    const message = `is ${coded.better?.trim()}, a code that does not say which answer is meant, since some count the answers from 0 and some from 1; in every row, ${WRITE_WORDS}`;
    coded.entry.at("better").report(message, "labels");
    return { labels: [] };
  }
  const found = distinctPairs(rows.flatMap(toLabel), folder.problems);
  const hasWinner = found.labels.some(({ expectedLevel }) => expectedLevel !== Choice.tie);
  if (!labelsOptional && !hasWinner && folder.problems.length === known) {
    const message = `no label says that first or second is better; one must, to show that the judge can find the better answer; ${HOW_TO_GET_LABELS}`;
    list.report(message, "labels");
  }
  return found;
}

function inlinePair(entry: Entry): PlacedPair {
  const cell = (key: string): Value | undefined =>
    (entry.at(key).raw ?? null) === null ? undefined : entry.at(key).value;
  const input = cell("input");
  return {
    entry,
    input: input && asShown(input),
    reference: cell("reference")?.text,
    first: cell("first")?.text ?? "",
    second: cell("second")?.text ?? "",
    better: cell("better")?.text,
  };
}

/** A file may serve several preferences, with a `criterion` column that says which a row is for. */
async function filePairs(
  file: string,
  { name, names, labelsOptional }: Source,
  folder: Folder,
): Promise<PlacedPair[]> {
  const rows = await placedRows(file, folder, labelsOptional, (path) => readPairs(path, file));
  return rows.filter(({ criterion = name, entry }) => {
    if (!names.includes(criterion)) {
      const message = `names no preference; ${suggest(criterion, names, "preferences")}`;
      entry.at("criterion").report(message, "labels");
    }
    return criterion === name;
  });
}

function toLabel({ entry, better = "", drawnFrom, ...row }: PlacedPair): WrittenLabel[] {
  const level = readChoice(better);
  if (level === undefined) {
    const given = better.trim() === "" ? "empty" : JSON.stringify(better.slice(0, 40));
    entry.at("better").report(`is ${given}; ${WRITE_WORDS}`, "labels");
    return [];
  }
  const answers = {
    first: answerOf(row.first, drawnFrom),
    second: answerOf(row.second, drawnFrom),
  };
  // Two variants can answer alike, and leaving that out would bias a random sample.
  if (isIdentical(answers) && !(drawnFrom && level === Choice.tie)) {
    const message =
      "has the same answer as first and as second, which is a tie without asking the judge, and so tests nothing; remove it";
    entry.report(message, "labels");
    return [];
  }
  const example = pairExample({ ...row, ...answers });
  const { first, second } = pairIn(example);
  const response = `First: ${first}\n\nSecond: ${second}`;
  const label = { example, response, expectedLevel: level, source: sourceOf(entry), drawnFrom };
  return [{ label, place: placeOf(entry), afterJudge: row.afterJudge }];
}
