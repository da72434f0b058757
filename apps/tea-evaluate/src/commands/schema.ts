import { jsonSchemas } from "@plumbline/contracts";
import { ExitCode, UsageError } from "@plumbline/runs";
import type { Context, Ending } from "../context.js";

export default async function schema(
  flags: { json?: boolean },
  { operands, terminal }: Context,
): Promise<Ending> {
  const [wanted = "short-form"] = operands;
  const schemas = await jsonSchemas();
  const found = schemas.find(({ name }) => name === wanted);
  if (!found) {
    const known = schemas.map(({ name, files }) => `${name} (${files})`).join(", ");
    throw new UsageError(`no schema is named ${wanted}; there are ${known}`);
  }
  if (!flags.json)
    for (const line of JSON.stringify(found.schema, null, 2).split("\n")) terminal.out.line(line);
  return { exitCode: ExitCode.ok, json: found };
}
