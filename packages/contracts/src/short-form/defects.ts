import { join } from "node:path";
import { readText } from "@plumbline/io";
import type { Folder } from "../folder.js";
import { type Arm, CLEAN_ARM_ID, type Defect, type Mutation } from "../model/index.js";
import type { Entry } from "./entry.js";
import { type Project, requirePath } from "./project.js";
import { DefectSchema } from "./schema.js";

export type ReadDefect = { arm: Arm; defect: Defect };

export async function readDefects(
  entry: Entry,
  project: Project,
  isOwn: (path: string) => boolean,
  folder: Folder,
): Promise<ReadDefect[]> {
  const defects: ReadDefect[] = [];
  const ids = new Set([CLEAN_ARM_ID]);
  for (const [index, item] of entry.items().entries()) {
    const written = item.parse(DefectSchema);
    const file = written && requirePath(project, item.at("file"));
    if (written === undefined || file === undefined) continue;
    const { id = `defect-${index + 1}` } = written;
    if (ids.size === ids.add(id).size) item.at("id").report(`${id} is taken; choose another ID`);
    const path = join(project.root, file);
    if (isOwn(path)) item.at("file").report("is part of the evaluation, which no target sees");
    const text = await folder.attempt("mutation", () => readText(path, { name: written.file }));
    const mutation = text === undefined ? undefined : readMutation(item, file, text);
    if (mutation === undefined) continue;
    const { description = describe(mutation) } = written;
    defects.push({
      arm: { id, source: { kind: "mutation", mutation, declaredIn: item.place } },
      defect: {
        id,
        armId: id,
        description,
        severity: "material",
        controlArmId: CLEAN_ARM_ID,
        heldOut: false,
      },
    });
  }
  return defects;
}

function readMutation(item: Entry, file: string, text: string): Mutation | undefined {
  // YAML has only one line end, whichever the file was checked out with.
  const eol = /\r?\n/.exec(text)?.[0] ?? "\n";
  const written = (entry: Entry): string => (entry.raw === null ? "" : entry.value.text);
  const [asWritten, replacement] = [written(item.at("find")), written(item.at("replace"))];
  const adapt = (part: string): string =>
    text.includes(asWritten) ? part : part.replace(/\r?\n/g, eol);
  const [find, replace] = [adapt(asWritten), adapt(replacement)];
  const problem = find === replace ? "is the same as replace" : findProblem(find, file, text);
  return problem === undefined
    ? { file, find, replace }
    : item.at("find").report(problem, "mutation");
}

function findProblem(find: string, file: string, text: string): string | undefined {
  if (find === "") return "is empty";
  const first = text.indexOf(find);
  if (first < 0) return `does not occur in ${file}; copy it from there, with its line breaks`;
  const second = text.indexOf(find, first + 1);
  if (second < 0) return undefined;
  const lines = [first, second].map((offset) => text.slice(0, offset).split("\n").length);
  return `occurs more than once in ${file} (lines ${lines.join(" and ")}); lengthen it until it is unique`;
}

function describe({ file, find, replace }: Mutation): string {
  const change = replace === "" ? "is removed" : `becomes ${JSON.stringify(replace)}`;
  return `${file}: ${JSON.stringify(find)} ${change}`;
}
