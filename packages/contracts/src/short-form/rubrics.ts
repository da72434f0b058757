import { relative, resolve } from "node:path";
import { listed } from "../faults.js";
import type { Folder } from "../folder.js";
import { distinctLabels } from "../labels/distinct-labels.js";
import { HOW_TO_GET_LABELS, type LabelRow, readLabels } from "../labels/label-file.js";
import { type Criterion, createObservation, isJsonObject, type Label } from "../model/index.js";
import { Entry } from "./entry.js";
import { channel } from "./expectations/checks.js";
import { suggest } from "./nearest.js";
import { Name, RubricSchema } from "./schema.js";
import { CALL, INTERFACE_ID } from "./targets/subject.js";

const MAX_NOTE_LENGTH = 500;

type PlacedLabel = LabelRow & { entry: Entry };

/** The names of all rubrics, sound or not. */
export function rubricNames(entry: Entry): string[] {
  return isJsonObject(entry.raw) ? Object.keys(entry.raw) : [];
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
  const badName = Name.safeParse(name).error?.issues[0];
  if (badName) entry.report(`this name ${badName.message}`);
  const rubric = entry.parse(RubricSchema);
  if (rubric === undefined) return undefined;
  const levels = Object.entries(rubric.levels)
    .map(([level, anchor]) => ({ level: Number(level), anchor }))
    .sort((a, b) => a.level - b.level);
  const scale = levels.map(({ level }) => level);
  const passable = scale.slice(1);
  const passLevel = rubric.passLevel ?? Math.min(...passable);
  if (rubric.passLevel === undefined && passable.length > 1) {
    const message = `has ${scale.length} levels, so it must say which is the lowest that passes; add passLevel, one of ${listed(passable)}`;
    entry.report(message);
  } else if (!passable.includes(passLevel)) {
    entry.at("passLevel").report(`must be a level above the lowest: ${listed(passable)}`);
  }
  const known = folder.problems.length;
  const labelFile =
    typeof rubric.labels === "string"
      ? relative(folder.path, resolve(folder.path, rubric.labels))
      : undefined;
  const rows =
    labelFile === undefined
      ? entry.at("labels").items().map(inlineLabel)
      : await fileLabels(labelFile, name, names, folder, labelsOptional);
  for (const { level, entry: row } of rows.filter((label) => !scale.includes(label.level))) {
    row.at("level").report(`${level} is not a level of ${name} (${listed(scale)})`, "labels");
  }
  const unlabelled = scale.filter((level) => !rows.some((row) => row.level === level));
  if (!labelsOptional && unlabelled.length > 0 && folder.problems.length === known) {
    const message = `no label has level ${listed(unlabelled)}; every level needs one, to show that the judge can find it; ${HOW_TO_GET_LABELS}`;
    entry.at("labels").report(message, "labels");
  }
  const evidence = channel("output").pointer;
  const written = rows.map((row) => ({
    label: toLabel(row),
    place: { ...row.entry.place, rule: "labels" },
  }));
  return {
    key: name,
    rubricId: name,
    criterionId: name,
    question: rubric.question,
    levels,
    passLevel,
    penalties: [],
    maxNoteLength: MAX_NOTE_LENGTH,
    evidence,
    labels: distinctLabels({ evidence }, written, folder.problems),
    labelFile,
  };
}

function inlineLabel(entry: Entry): PlacedLabel {
  const [input, reference] = [entry.at("input"), entry.at("reference")];
  return {
    entry,
    response: entry.at("response").value.text,
    level: Number(entry.at("level").raw),
    input: input.value.json ?? undefined,
    reference: reference.raw === undefined ? undefined : reference.value.text,
  };
}

/** A file may serve several rubrics, with a `criterion` column that says which a row is for. */
async function fileLabels(
  file: string,
  name: string,
  names: string[],
  folder: Folder,
  mayBeMissing: boolean,
): Promise<PlacedLabel[]> {
  if (!(await folder.stat(file))) {
    const message = `no such file; ${HOW_TO_GET_LABELS}`;
    if (!mayBeMissing) folder.problems.push({ file, rule: "labels", message });
    return [];
  }
  const { rows, problems } = await readLabels(folder.resolve(file), file);
  for (const problem of problems) folder.problems.push({ rule: "labels", ...problem });
  return rows.flatMap((row) => {
    const entry = new Entry({ file, lineOf: () => row.line, problems: folder.problems }, row);
    const { criterion = row.rubricId ?? name } = row;
    if (!names.includes(criterion)) {
      entry
        .at("criterion")
        .report(`names no rubric; ${suggest(criterion, names, "rubrics")}`, "labels");
    }
    return criterion === name ? [{ ...row, entry }] : [];
  });
}

function toLabel({ response, level, input, reference, drawnFrom, entry }: PlacedLabel): Label {
  const observation = createObservation({
    observationId: "label",
    interfaceId: INTERFACE_ID,
    operationId: CALL,
    output: response.trim(),
  });
  const example = { observation, input, reference };
  return { example, response, expectedLevel: level, source: entry.place, drawnFrom };
}
