import { readFileSync } from "node:fs";
import { decodeText, errorMessage, fileAt, InputError } from "@plumbline/io";
import * as z from "zod";
import type { Folder } from "../../folder.js";
import { isJsonObject, type JsonObject, validatorOf } from "../../model/index.js";
import type { Entry } from "../entry.js";
import { parseYaml } from "../yaml.js";

const DRAFT_7 = /^https?:\/\/json-schema\.org\/draft-07\/schema#?$/;
const DRAFT_2020 = /^https:\/\/json-schema\.org\/draft\/2020-12\/schema#?$/;
const TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"] as const;
const FORMATS = [
  ...["date", "time", "date-time", "duration", "email", "idn-email", "hostname", "idn-hostname"],
  ...["ipv4", "ipv6", "uri", "uri-reference", "uri-template", "url", "iri", "iri-reference"],
  ...["uuid", "json-pointer", "relative-json-pointer", "regex"],
  // OpenAPI's, which only annotate.
  ...["int32", "int64", "float", "double", "byte", "binary", "password"],
];
const NOTES = [
  ...["$schema", "$id", "$comment", "title", "description", "default", "examples", "example"],
  ...[
    "deprecated",
    "readOnly",
    "writeOnly",
    "discriminator",
    "contentMediaType",
    "contentEncoding",
  ],
];

/** Reads the JSON Schemas that expectations name, each file once. */
export class SchemaReader {
  readonly #files = new Map<string, JsonObject | undefined>();

  constructor(private readonly folder: Folder) {}

  read(entry: Entry): JsonObject | undefined {
    const { raw: file } = entry;
    if (typeof file !== "string") return checkedSchema(entry);
    if (!this.#files.has(file)) this.#files.set(file, this.#readFile(file, entry));
    return this.#files.get(file);
  }

  #readFile(file: string, entry: Entry): JsonObject | undefined {
    const { folder } = this;
    if (!fileAt(folder.path, file)) return entry.report(`${file} does not exist`, "missing-file");
    try {
      const text = decodeText(readFileSync(folder.resolve(file)), file);
      return checkedSchema(parseYaml(text, file, folder.problems));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      folder.problems.push(...error.problems);
      return undefined;
    }
  }
}

/** A validator passes over a keyword that it does not know, so a slip would check nothing. */
export function checkedSchema(entry: Entry): JsonObject | undefined {
  const schema = entry.value.json;
  if (!isJsonObject(schema)) return entry.report("must be a JSON Schema: { type: object, … }");
  if (Object.keys(schema).every((key) => NOTES.includes(key)))
    return entry.report("allows any answer, and so checks nothing");
  const draft = String(schema.$schema);
  if ("$schema" in schema && !DRAFT_7.test(draft) && !DRAFT_2020.test(draft))
    return entry.at("$schema").report("must name draft-07 or 2020-12, or be left out");
  try {
    const validator = validatorOf(schema);
    const resolves = (reference: string): boolean => validator.resolve(reference) !== undefined;
    return entry.parse(keywordsOf(DRAFT_7.test(draft), resolves)) ? schema : undefined;
  } catch (error) {
    return entry.report(`is no valid JSON Schema: ${errorMessage(error)}`);
  }
}

function keywordsOf(isDraft7: boolean, resolves: (reference: string) => boolean): z.ZodType {
  const one: z.ZodType = z.lazy(() => z.union([z.boolean(), keywords], "must be a schema"));
  const [list, byName] = [z.array(one).min(1), z.record(z.string(), one)];
  const [count, names, type] = [z.int().min(0), z.array(z.string()), z.enum(TYPES)];
  const pattern = z.string().refine(isPattern, "must be a regular expression");
  const each = (schema: z.ZodType, keys: string[]): Record<string, z.ZodType> =>
    Object.fromEntries(keys.map((key) => [key, schema]));
  const ofDraft = isDraft7
    ? {
        items: z.union([list, one]),
        additionalItems: one,
        dependencies: z.record(z.string(), z.union([names, one])),
      }
    : {
        ...each(one, ["items", "unevaluatedItems", "unevaluatedProperties"]),
        ...each(count, ["minContains", "maxContains"]),
        $anchor: z.string(),
        prefixItems: list,
        dependentRequired: z.record(z.string(), names),
        dependentSchemas: byName,
      };
  const shape = {
    ...each(z.unknown(), [...NOTES, "const"]),
    ...each(one, [
      "additionalProperties",
      "propertyNames",
      "contains",
      "not",
      "if",
      "then",
      "else",
    ]),
    ...each(list, ["allOf", "anyOf", "oneOf"]),
    ...each(byName, ["properties", "$defs", "definitions"]),
    ...each(count, ["minLength", "maxLength", "minItems", "maxItems"]),
    ...each(count, ["minProperties", "maxProperties"]),
    ...each(z.number(), ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]),
    $ref: z.string().refine(resolves, "must point into this schema, as #/$defs/name does"),
    type: z.union([type, z.array(type)], `must be one of ${TYPES.join(", ")}, or a list of them`),
    enum: z.array(z.unknown()).min(1),
    format: z.enum(FORMATS),
    multipleOf: z.number().positive(),
    pattern,
    patternProperties: z.record(pattern, one),
    required: names,
    uniqueItems: z.boolean(),
    ...ofDraft,
  };
  const keywords = z.preprocess(withoutExtensions, z.strictObject(shape).partial());
  return keywords;
}

function withoutExtensions(schema: unknown): unknown {
  if (!isJsonObject(schema)) return schema;
  return Object.fromEntries(Object.entries(schema).filter(([key]) => !key.startsWith("x-")));
}

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source, "u"));
  } catch {
    return false;
  }
}
