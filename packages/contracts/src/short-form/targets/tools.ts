import * as z from "zod";
import { type Columns, fillValue } from "../../columns/template.js";
import { dataOf } from "../../columns/value.js";
import { type CannedTool, Json, type JsonObject, placeholdersIn } from "../../model/index.js";
import { Prose } from "../../schemas/vocabulary.js";
import { joinUses, readUses, refusePlaceholders, type Uses } from "../column-uses.js";
import type { Entry } from "../entry.js";
import { checkedSchema } from "../expectations/json-schema.js";

const Tool = z.strictObject({
  name: z.string().regex(/^[\w-]{1,64}$/, "may hold up to 64 letters, digits, _ and -"),
  description: Prose.optional(),
  parameters: z.record(z.string(), Json).optional().describe("A JSON Schema of its arguments."),
  result: Json.optional().describe(
    "What each call gets back, with any {{column}} filled. Without it, a call ends the answer.",
  ),
});

export const Tools = z.array(Tool).describe("The tools that a prompt's model may call.");

export type ReadTools = {
  tools: CannedTool[];
  uses: Uses;
  /** The results that differ from case to case, by their tool's name. */
  resultsFor(columns: Columns): [name: string, result: Json][];
};

/** `entry` is the list that `written` was parsed from. */
export function readTools(entry: Entry, written: z.infer<typeof Tools>): ReadTools | undefined {
  const resultAt = (index: number): Entry => entry.at(index).at("result");
  const filled = (index: number, columns: Columns): Json =>
    dataOf(fillValue(resultAt(index).value, columns));
  const varies = ({ result }: CannedTool): boolean => placeholdersIn(result).length > 0;
  const tools = written.map((tool, index): CannedTool => {
    if (written.findIndex(({ name }) => name === tool.name) < index)
      entry.at(index).at("name").report("is the name of an earlier tool; give each its own");
    refusePlaceholders(entry.at(index).at("description"));
    if (tool.parameters) checkParameters(entry.at(index).at("parameters"), tool.parameters);
    const isFixed = tool.result !== undefined && !varies(tool);
    return isFixed ? { ...tool, result: filled(index, new Map()) } : tool;
  });
  const uses = joinUses(written.map((_, index) => readUses(resultAt(index))));
  const varying = [...written.entries()].filter(([, tool]) => varies(tool));
  const resultsFor: ReadTools["resultsFor"] = (columns) =>
    varying.map(([index, { name }]) => [name, filled(index, columns)]);
  return uses && { tools, uses, resultsFor };
}

/** Given `{ order: string }`, a model would be told of no arguments, and nothing would say so. */
function checkParameters(entry: Entry, schema: JsonObject): void {
  refusePlaceholders(entry);
  const isImplied = schema.type === undefined && "properties" in schema;
  if (schema.type === "object" || isImplied) checkedSchema(entry);
  else if (Object.keys(schema).length > 0)
    entry.report(
      "must be the JSON Schema of an object: { type: object, properties: { order: { type: string } } }",
    );
}
