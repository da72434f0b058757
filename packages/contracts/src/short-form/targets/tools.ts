import * as z from "zod";
import { Json } from "../../model/index.js";
import { Prose } from "../../schemas/vocabulary.js";

export const Tools = z
  .array(
    z.strictObject({
      name: Prose,
      description: Prose.optional(),
      parameters: z.record(z.string(), Json).optional().describe("A JSON Schema."),
      result: Json.optional().describe("What every call to the tool gets back."),
    }),
  )
  .describe("The tools that a prompt's model may call.");
