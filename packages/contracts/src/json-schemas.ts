import * as z from "zod";
import type { FileKind } from "./long-form/json-schemas.js";
import { findingsFileName } from "./own-files/findings-paths.js";
import { TargetFindingsFile } from "./target-findings/schema.js";

/** `files` is a glob, relative to the evaluation folder. */
export type FileSchema = { name: string; files: string; schema: object };

/** A JSON Schema for each kind of file that a user writes, for editors. `short-form` is first. */
export async function jsonSchemas(): Promise<FileSchema[]> {
  const [{ ShortForm }, { LONG_FORM_KINDS }] = await Promise.all([
    import("./short-form/schema.js"),
    import("./long-form/json-schemas.js"),
  ]);
  const kinds: FileKind[] = [
    ["short-form", "evaluation.yaml", ShortForm],
    ...LONG_FORM_KINDS,
    ["target-findings", `*${findingsFileName()}`, TargetFindingsFile],
  ];
  return kinds.map(([name, files, schema]) => ({
    name,
    files,
    schema: z.toJSONSchema(schema, { io: "input", target: "draft-7", unrepresentable: "any" }),
  }));
}
