import { listed } from "../faults.js";
import type { Folder } from "../folder.js";
import { distinctLabels } from "../labels/distinct-labels.js";
import { HOW_TO_GET_LABELS } from "../labels/label-file.js";
import { type Criterion, fillText, isJsonObject, placeholdersIn } from "../model/index.js";
import { readUses } from "./column-uses.js";
import type { Entry } from "./entry.js";
import { channel } from "./expectations/checks.js";
import {
  fileLabels,
  inlineLabel,
  labelFileOf,
  placeOf,
  reportUnfilled,
  toLabel,
  withDetailsRead,
} from "./rubric-labels.js";
import { readShow } from "./rubric-show.js";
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
  const filled = placeholdersOf(entry, [rubric.question, ...levels.map(({ anchor }) => anchor)]);
  const show = readShow(entry.at("show"), filled ?? []);
  const columns = show.length > 0 ? [...new Set([...(filled ?? []), ...show])] : filled;
  const labelled = { name, placeholders: columns ?? [], show };
  const known = folder.problems.length;
  const labelFile = labelFileOf(rubric.labels, folder);
  const given =
    labelFile === undefined
      ? entry
          .at("labels")
          .items()
          .map((item) => inlineLabel(item, labelled))
      : await fileLabels(labelFile, labelled, names, folder, labelsOptional);
  const rows = given.map((row) => withDetailsRead(row, show));
  for (const { level, entry: row } of rows.filter((label) => !scale.includes(label.level))) {
    row.at("level").report(`${level} is not a level of ${name} (${listed(scale)})`, "labels");
  }
  const unlabelled = scale.filter((level) => !rows.some((row) => row.level === level));
  if (!labelsOptional && unlabelled.length > 0 && folder.problems.length === known) {
    const message = `no label has level ${listed(unlabelled)}; every level needs one, to show that the judge can find it; ${HOW_TO_GET_LABELS}`;
    entry.at("labels").report(message, "labels");
  }
  reportUnfilled(entry.at("labels"), rows, labelled);
  const evidence = channel("output").pointer;
  const written = rows.map((row) => ({ label: toLabel(row), place: placeOf(row.entry) }));
  return {
    key: name,
    rubricId: name,
    criterionId: name,
    question: rubric.question,
    ...(columns && { columns }),
    ...(show.length > 0 && { show }),
    levels,
    passLevel,
    penalties: [],
    maxNoteLength: MAX_NOTE_LENGTH,
    evidence,
    labels: distinctLabels({ evidence }, written, folder.problems),
    labelFile,
  };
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
  for (const part of ["question", "levels"]) readUses(rubric.at(part));
  const isFilled = texts.some((text) => fillText(text, () => "") !== text);
  return isFilled ? [...new Set(placeholdersIn(texts))] : undefined;
}
