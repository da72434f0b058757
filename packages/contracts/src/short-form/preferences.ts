import type { Folder } from "../folder.js";
import { Choice, type Criterion, fillText, isJsonObject, placeholdersIn } from "../model/index.js";
import { readUses } from "./column-uses.js";
import type { Entry } from "./entry.js";
import { channel } from "./expectations/checks.js";
import { readPairLabels } from "./preference-labels.js";
import { labelFileOf } from "./rubric-labels.js";
import { MAX_NOTE_LENGTH, reportBadName, rubricNames } from "./rubrics.js";
import { PreferenceSchema } from "./schema.js";

const LEVELS: Criterion["levels"] = [
  { level: Choice.tie, anchor: "Neither answer is better." },
  { level: Choice.first, anchor: "The first answer is better." },
  { level: Choice.second, anchor: "The second answer is better." },
];

/** The `preferences` of an evaluation, each as a criterion that compares two answers. */
export async function readPreferences(
  top: Entry,
  folder: Folder,
  labelsOptional: boolean,
): Promise<Criterion[]> {
  const all = top.at("preferences");
  if (all.items().length > 0 && !isJsonObject(all.raw)) {
    all.report("must give each preference under its name");
  }
  const names = rubricNames(all);
  const criteria: Criterion[] = [];
  for (const name of names) {
    const entry = all.at(name);
    reportBadName(entry, name);
    if (rubricNames(top.at("rubrics")).includes(name))
      entry.report("is also the name of a rubric; rename one of them");
    const preference = entry.parse(PreferenceSchema);
    if (preference === undefined) continue;
    const labelFile = labelFileOf(preference.labels, folder);
    const source = { name, names, labelFile, labelsOptional };
    criteria.push({
      key: name,
      rubricId: name,
      criterionId: name,
      compares: true,
      question: readQuestion(entry.at("question"), preference.question),
      levels: LEVELS,
      passLevel: Choice.first,
      penalties: [],
      maxNoteLength: MAX_NOTE_LENGTH,
      evidence: channel("output").pointer,
      ...(await readPairLabels(entry.at("labels"), source, folder)),
      labelFile,
    });
  }
  return criteria;
}

function readQuestion(entry: Entry, question: string): string {
  const [name] = readUses(entry) ? placeholdersIn(question) : [];
  if (name !== undefined) {
    const message = `cannot fill {{${name}}}: a preference asks the same of every case, and its judge is shown the input, the reference and both answers (to keep the braces as text, write \\{{)`;
    entry.report(message, "template");
  }
  return fillText(question, {});
}
