import { listed } from "../faults.js";
import type { Folder } from "../folder.js";
import { distinctLabels } from "../labels/distinct-labels.js";
import { HOW_TO_GET_LABELS } from "../labels/label-file.js";
import {
  allLabels,
  type Criterion,
  fillText,
  isJsonObject,
  type Label,
  placeholdersIn,
} from "../model/index.js";
import { readUses } from "./column-uses.js";
import type { Entry } from "./entry.js";
import { channel } from "./expectations/checks.js";
import {
  fileLabels,
  inlineLabel,
  type Labelled,
  labelFileOf,
  type PlacedLabel,
  placeOf,
  reportUnfilled,
  toLabel,
  withDetailsRead,
} from "./rubric-labels.js";
import { readShow } from "./rubric-show.js";
import { markTaught, toWorkedExamples } from "./rubric-tuning.js";
import { Name, RubricSchema } from "./schema.js";

export const MAX_NOTE_LENGTH = 500;

/** The names of all rubrics, sound or not. */
export function rubricNames(entry: Entry): string[] {
  return isJsonObject(entry.raw) ? Object.keys(entry.raw) : [];
}

export function reportBadName(entry: Entry, name: string): void {
  const fault = Name.safeParse(name).error?.issues[0];
  if (fault) entry.report(`this name ${fault.message}`);
}

export async function readRubrics(
  entry: Entry,
  folder: Folder,
  labelsOptional: boolean,
): Promise<Criterion[]> {
  if (entry.items().length > 0 && !isJsonObject(entry.raw)) {
    entry.report("must give each rubric under its name");
  }
  const names = rubricNames(entry);
  const criteria: Criterion[] = [];
  for (const name of names) {
    const criterion = await readRubric(entry.at(name), name, names, folder, labelsOptional);
    if (criterion) criteria.push(criterion);
  }
  return criteria;
}

async function readRubric(
  entry: Entry,
  name: string,
  names: string[],
  folder: Folder,
  labelsOptional: boolean,
): Promise<Criterion | undefined> {
  reportBadName(entry, name);
  const rubric = entry.parse(RubricSchema);
  if (rubric === undefined) return undefined;
  const levels = Object.entries(rubric.levels)
    .map(([level, anchor]) => ({ level: Number(level), anchor }))
    .sort((a, b) => a.level - b.level);
  const scale = levels.map(({ level }) => level);
  const passLevel = passLevelOf(entry, rubric.passLevel, scale);
  const { question, guidance } = rubric;
  const texts = [question, ...levels.map(({ anchor }) => anchor), guidance ?? ""];
  const filled = placeholdersOf(entry, texts);
  const show = readShow(entry.at("show"), filled ?? []);
  const columns = show.length > 0 ? [...new Set([...(filled ?? []), ...show])] : filled;
  const source = { name, placeholders: columns ?? [], show, scale, names, folder };
  const known = folder.problems.length;
  const rows = await readRows(entry.at("labels"), source, labelsOptional);
  const exampleRows = await readRows(entry.at("examples"), source);
  const isSound = folder.problems.length === known;
  const evidence = channel("output").pointer;
  const written = rows.map((row) => ({
    label: toLabel(row),
    place: placeOf(row.entry),
    afterJudge: row.afterJudge,
  }));
  const given = allLabels(distinctLabels({ evidence }, written, folder.problems));
  const examples = toWorkedExamples(entry.at("examples"), exampleRows, given);
  const tunedOnFile = labelFileOf(rubric.tunedOn, folder);
  const all = await markTaught(given, examples, tunedOnFile, folder);
  const labels = all.filter(({ uncounted }) => !uncounted);
  const uncountedLabels = all.filter(({ uncounted }) => uncounted);
  if (!labelsOptional && isSound)
    reportUnlabelled(entry.at("labels"), scale, labels, uncountedLabels);
  return {
    key: name,
    rubricId: name,
    criterionId: name,
    question,
    ...(columns && { columns }),
    ...(show.length > 0 && { show }),
    levels,
    passLevel,
    ...(guidance && { guidance }),
    ...(examples.length > 0 && { examples }),
    penalties: [],
    maxNoteLength: MAX_NOTE_LENGTH,
    evidence,
    labels,
    ...(uncountedLabels.length > 0 && { uncountedLabels }),
    labelFile: labelFileOf(rubric.labels, folder),
    ...(tunedOnFile && { tunedOnFile }),
  };
}

/** A rubric's labels or its worked examples, which are written alike. */
async function readRows(
  list: Entry,
  rubric: Labelled & { scale: number[]; names: string[]; folder: Folder },
  mayBeMissing = false,
): Promise<PlacedLabel[]> {
  const { name, show, scale, names, folder } = rubric;
  const file = labelFileOf(list.raw, folder);
  const given =
    file === undefined
      ? list.items().map((item) => inlineLabel(item, rubric))
      : await fileLabels(file, rubric, names, folder, mayBeMissing);
  const rows = given.map((row) => withDetailsRead(row, show));
  for (const { level, entry } of rows.filter((row) => !scale.includes(row.level)))
    entry.at("level").report(`${level} is not a level of ${name} (${listed(scale)})`, "labels");
  reportUnfilled(list, rows, rubric);
  return rows;
}

function reportUnlabelled(list: Entry, scale: number[], labels: Label[], uncounted: Label[]): void {
  const levelsOf = (some: Label[]): number[] => some.map(({ expectedLevel }) => expectedLevel);
  const counted = new Set(levelsOf(labels));
  const lacking = scale.filter((level) => !counted.has(level));
  if (lacking.length === 0) return;
  const but = levelsOf(uncounted).some((level) => lacking.includes(level))
    ? ", apart from those that the judge was tuned on or that were given after seeing it"
    : "";
  const message = `no label has level ${listed(lacking)}${but}; every level needs one, to show that the judge can find it; ${HOW_TO_GET_LABELS}`;
  list.report(message, "labels");
}

function passLevelOf(rubric: Entry, written: number | undefined, scale: number[]): number {
  const passable = scale.slice(1);
  const passLevel = written ?? Math.min(...passable);
  if (written === undefined && passable.length > 1) {
    const message = `has ${scale.length} levels, so it must say which is the lowest that passes; add passLevel, one of ${listed(passable)}`;
    rubric.report(message);
  } else if (!passable.includes(passLevel)) {
    rubric.at("passLevel").report(`must be a level above the lowest: ${listed(passable)}`);
  }
  return passLevel;
}

/** Nothing, where filling would leave the texts as they are. A lone `\{{` needs it too. */
function placeholdersOf(rubric: Entry, texts: string[]): string[] | undefined {
  for (const part of ["question", "levels", "guidance"]) readUses(rubric.at(part));
  const isFilled = texts.some((text) => fillText(text, () => "") !== text);
  return isFilled ? [...new Set(placeholdersIn(texts))] : undefined;
}
