import { packScreen } from "@plumbline/reports/tib";
import { type PackOptions, packData } from "@plumbline/tib-data";
import type { Context, Ending } from "../handler.js";
import { withProgress } from "../output.js";

export default async function pack(flags: PackOptions, { signal, json }: Context): Promise<Ending> {
  const result = await withProgress("Checking", (onProgress) =>
    packData({ ...flags, signal, onProgress }),
  );
  const { verification, documents, tasks, origins, kept, notes } = result;
  const details = json && { task_list: tasks, columns: origins, kept_fields: kept, notes };
  return { line: { ...verification, documents, ...details }, ...packScreen(result, flags.output) };
}
