import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "@plumbline/io";
import { FILES } from "../layout.js";
import { headOf } from "./peek.js";

/** A project may have a `requirements.md` of its own, so a note is known by its first line. */
const NOTE = /^\W*<!--\s*tea-evaluate\s*-->/;

/** What is written about the evaluations in `folder`: their CI plan, requirements and reports. */
export function notePaths(folder: string): string[] {
  const notes = namesIn(folder)
    .filter((name) => /\.md$/i.test(name))
    .map((name) => join(folder, name))
    .filter((path) => NOTE.test(headOf(path, 64)));
  return [join(folder, FILES.ciPlan), ...notes].filter((path) => existsSync(path));
}
