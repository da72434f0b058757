import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError, readText, writeAtomic, writeJson } from "@plumbline/io";
import { appendLabels } from "../labels/label-file.js";
import type { LabelSplit } from "../labels/label-split.js";
import { finalLevel, type Json, type Label, type Location, valueAt } from "../model/index.js";

/** What `align` adds to one rubric, with the split that says which labels it came from. */
export type Adopted = { guidance?: string; examples: Label[]; split: LabelSplit };

/** New guidance follows the author's own. */
export function joinGuidance(
  own: string | undefined,
  added: string | undefined,
): string | undefined {
  return own && added ? `${own.trim()}\n\n${added}` : (added ?? own);
}

/** Throws now what `saveAlignment` might throw once the grades are paid for. */
export async function checkSavable(location: Location, name: string): Promise<void> {
  await planEdit(location, name, "guidance", true);
}

/** Adds to a rubric in its short form's file, whose comments and layout stay. Gives the files changed. */
export async function saveAlignment(
  location: Location,
  name: string,
  { guidance, examples, split }: Adopted,
): Promise<string[]> {
  const { folder, file } = location;
  const rows = examples.map((label) => {
    const { input, reference, columns } = label.example;
    const { response, drawnFrom } = label;
    const drawn = drawnFrom && { run: drawnFrom.run, caseId: drawnFrom.caseId };
    const level = finalLevel(label);
    return { criterion: name, input, reference, columns, response, level, drawnFrom: drawn };
  });
  const { text, tunedOn, examplesFile } = await planEdit(location, name, guidance, rows.length > 0);
  // In this order, a kill never leaves the judge taught with labels that still count.
  await writeJson(resolve(folder, tunedOn), split);
  if (examplesFile) await appendLabels(resolve(folder, examplesFile), rows);
  if (text) await writeAtomic(join(folder, file), text);
  return [text && file, examplesFile, tunedOn].filter((one) => one !== undefined);
}

/** The short form's new text, if it changes, and the files that the rubric then names. */
async function planEdit(
  { folder, file }: Location,
  name: string,
  guidance: string | undefined,
  hasExamples: boolean,
): Promise<{ text?: string; tunedOn: string; examplesFile?: string }> {
  // The parser is slow to load, and most commands that import this package have no use for it.
  const { dataOf, withKey } = await import("./edit-yaml.js");
  const path = ["rubrics", name];
  const before = await readText(join(folder, file), { name: file });
  const rubric = valueAt(dataOf(before) as Json, path);
  const written = (key: string): string | undefined => {
    const value = valueAt(rubric, [key]);
    return typeof value === "string" ? value : undefined;
  };
  const refuse = (why: string): InputError =>
    new InputError({ file, place: path.join("."), message: `${why}, and give the command again` });
  if (hasExamples && Array.isArray(valueAt(rubric, ["examples"])))
    throw refuse("lists its examples inline, where none can be added; move them to a file");

  const tunedOn = written("tunedOn") ?? unusedName(folder, `${name}.tuned`, "json");
  const examplesFile = hasExamples
    ? (written("examples") ?? unusedName(folder, `${name}.examples`, "jsonl"))
    : undefined;
  const keys = Object.entries({
    guidance: joinGuidance(written("guidance"), guidance),
    examples: examplesFile,
    tunedOn,
  });
  let text: string | undefined = before;
  for (const [key, value] of keys) {
    if (value !== undefined && value !== written(key)) text = withKey(text, path, key, value);
    if (text === undefined)
      throw refuse("cannot be edited by itself; write it out without anchors and aliases");
  }
  return { text: text === before ? undefined : text, tunedOn, examplesFile };
}

function unusedName(folder: string, stem: string, extension: string): string {
  for (let number = 1; ; number++) {
    const name = `${stem}${number > 1 ? `-${number}` : ""}.${extension}`;
    if (!existsSync(join(folder, name))) return name;
  }
}
