import type { Folder } from "../folder.js";
import { type Fingerprint, fingerprintOf, isAmong } from "../labels/fingerprint.js";
import { LabelSplit } from "../labels/label-split.js";
import { type Label, MOST_EXAMPLES, type WorkedExample } from "../model/index.js";
import type { Entry } from "./entry.js";
import { answerOf, type PlacedLabel } from "./rubric-labels.js";

export function toWorkedExamples(list: Entry, rows: PlacedLabel[]): WorkedExample[] {
  if (rows.length > MOST_EXAMPLES) {
    const message = `has ${rows.length} examples, and the limit is ${MOST_EXAMPLES}, since the judge is sent all of them with every response`;
    list.report(message, "labels");
  }
  return rows.map(({ response, level, input, reference, columns, note, drawnFrom }) => ({
    response: answerOf(response, drawnFrom),
    level,
    input,
    reference,
    columns,
    note,
  }));
}

/** Gives a function that marks a label if the judge was taught with it, by `align` or as a worked example. */
export async function readTaught(
  tunedOnFile: string | undefined,
  examples: readonly WorkedExample[],
  folder: Folder,
): Promise<(label: Label) => Label> {
  if (tunedOnFile === undefined && examples.length === 0) return (label) => label;
  const isTuned = isAmong(tunedOnFile === undefined ? [] : await tuningIn(tunedOnFile, folder));
  const isExample = isAmong(examples.map((one) => fingerprintOf(one.response, one)));
  return (label) => {
    const print = fingerprintOf(label.response, label.example);
    if (isTuned(print)) return { ...label, uncounted: "tuned" };
    return isExample(print) ? { ...label, uncounted: "example" } : label;
  };
}

async function tuningIn(file: string, folder: Folder): Promise<Fingerprint[]> {
  if (await folder.stat(file)) return (await folder.read(file, LabelSplit, "labels"))?.tuning ?? [];
  const message =
    "no such file; restore it, since without it the labels that the judge was tuned on would vouch for it";
  folder.problems.push({ file, rule: "labels", message });
  return [];
}
