import { join, resolve } from "node:path";
import { namesIn } from "@plumbline/io";
import { Folder } from "../folder.js";
import { HELD_OUT_DIRECTORY } from "../layout.js";
import { baselineName } from "../locate.js";
import { filesOfProbes } from "../long-form/probe-files.js";
import { valueAt } from "../model/index.js";
import { textOf } from "../own-files/peek.js";

/** The files and folders that hold what any evaluation in `folder` holds out. Some may not exist. */
export async function heldOutPaths(folder: string): Promise<string[]> {
  const names = [...(await ofLongForm(folder)), ...(await ofShortForms(folder))];
  return names.map((name) => resolve(folder, name));
}

async function ofLongForm(folder: string): Promise<string[]> {
  const { readWritten } = await import("../long-form/read.js");
  const written = await readWritten(new Folder(folder));
  const isHeldOut = (id: string): boolean => written.manifest?.heldOutProbes.includes(id) ?? false;
  const shown = filesOfProbes(written, (id) => !isHeldOut(id));
  const own = filesOfProbes(written, isHeldOut).filter((file) => !shown.includes(file));
  return [HELD_OUT_DIRECTORY, ...own];
}

async function ofShortForms(folder: string): Promise<string[]> {
  const { outlineOf, tablesOf } = await import("../own-files/outline.js");
  return namesIn(folder)
    .filter((name) => /\.ya?ml$/i.test(name))
    .flatMap((name) => {
      const top = outlineOf(textOf(join(folder, name)));
      if (valueAt(top, ["heldOut"]) !== true) return [];
      const named = [...tablesOf(top), valueAt(top, ["evaluator", "records"])];
      return [name, baselineName(name), "runs", ...named.filter((one) => typeof one === "string")];
    });
}
