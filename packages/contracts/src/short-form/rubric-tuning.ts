import { countBy } from "@plumbline/helpers";
import type { Folder } from "../folder.js";
import { type Fingerprint, fingerprintOf, isAmong } from "../labels/fingerprint.js";
import { LabelSplit, partsUnder } from "../labels/label-split.js";
import { finalLevel, type Label, MOST_EXAMPLES, type WorkedExample } from "../model/index.js";
import type { Entry } from "./entry.js";
import { answerOf, type PlacedLabel } from "./rubric-labels.js";

/** A rubric's worked examples. One that a label contradicts would teach what its author has withdrawn. */
export function toWorkedExamples(
  list: Entry,
  rows: readonly PlacedLabel[],
  labels: readonly Label[],
): WorkedExample[] {
  if (rows.length > MOST_EXAMPLES) {
    const message = `has ${rows.length} examples, and the limit is ${MOST_EXAMPLES}, since the judge is sent all of them with every response`;
    list.report(message, "labels");
  }
  const byPrint = new Map(
    rows.length > 0 ? labels.map((one) => [JSON.stringify(printOf(one)), one]) : [],
  );
  return rows.map(({ level, input, reference, columns, note, entry, ...row }) => {
    const example = {
      response: answerOf(row.response, row.drawnFrom),
      level,
      input,
      reference,
      columns,
      note,
    };
    const label = byPrint.get(JSON.stringify(fingerprintOf(example.response, example)));
    if (label && finalLevel(label) !== level) {
      const { file, line } = label.source;
      const message = `gives level ${level} to the response that ${file}${line ? `:${line}` : ""} ends up giving level ${finalLevel(label)}; correct this example, or remove it`;
      entry.report(message, "labels");
    }
    return example;
  });
}

/** Marks the labels that the judge was taught with, by `align` or as worked examples. */
export async function markTaught(
  labels: Label[],
  examples: readonly WorkedExample[],
  tunedOnFile: string | undefined,
  folder: Folder,
): Promise<Label[]> {
  if (tunedOnFile === undefined && examples.length === 0) return labels;
  const split = tunedOnFile === undefined ? undefined : await readSplit(tunedOnFile, folder);
  const printed = labels.map((label) => ({ label, print: printOf(label) }));
  const prints = printed.map(({ print }) => print);
  const partOf = split && partsUnder(split, prints);
  const shown = examples.map((one) => fingerprintOf(one.response, one));
  const isShown = isAmong(shown);
  // "Yes." as an example says nothing of its many labels, each with an input of its own.
  const times = countBy(prints, ({ response }) => response);
  const isExample = (print: Fingerprint): boolean =>
    isShown(print) ||
    (times.get(print.response) === 1 &&
      shown.some(({ response, input }) => response === print.response && !(input && print.input)));
  return printed.map(({ label, print }): Label => {
    if (partOf?.(print, label.drawnFrom !== undefined) === "tuning")
      return { ...label, uncounted: "tuned" };
    return isExample(print) ? { ...label, uncounted: "example" } : label;
  });
}

function printOf({ response, example }: Label): Fingerprint {
  return fingerprintOf(response, example);
}

async function readSplit(file: string, folder: Folder): Promise<LabelSplit | undefined> {
  if (await folder.stat(file)) return folder.read(file, LabelSplit, "labels");
  const message =
    "no such file; restore it, since without it the labels that the judge was tuned on would vouch for it";
  folder.problems.push({ file, rule: "labels", message });
  return undefined;
}
