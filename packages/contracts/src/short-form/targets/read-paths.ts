import { PATH_FORM, toPointer } from "../../columns/json-path.js";
import { isJsonObject } from "../../model/index.js";
import { refusePlaceholders } from "../column-uses.js";
import type { Entry } from "../entry.js";
import type { Subject } from "./subject.js";

/** The subject with the paths of `target.read`, whose keys its own schema has checked. */
export function withReadPaths(subject: Subject, entry: Entry): Subject {
  if (!isJsonObject(entry.raw)) return subject;
  refusePlaceholders(entry);
  const pointers = Object.keys(entry.raw).map((key) => [
    key,
    toPointer(entry.at(key).value.text) ?? entry.at(key).report(PATH_FORM),
  ]);
  const read: NonNullable<Subject["read"]> = Object.fromEntries(pointers);
  const { target } = subject;
  if (target?.kind !== "api" || read.output === undefined) return { ...subject, read };

  // A service's `answer` is the same path, and also joins a stream.
  if (target.answerPointer !== undefined)
    entry.at("output").report("repeats http.answer; keep one");
  const { output: answerPointer, ...rest } = read;
  return { ...subject, target: { ...target, answerPointer }, read: rest };
}
