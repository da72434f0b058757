import { formatCount, plural } from "@plumbline/display";
import { type PackOptions, packData } from "@plumbline/tib-data";
import { ExitCode } from "../exit-code.js";
import { runNext } from "../next-step.js";
import { printLine, terminal, withProgress } from "../output.js";
import type { Context } from "../usage/define.js";

type Flags = PackOptions & { json?: boolean };

export default async function pack(flags: Flags, { signal }: Context): Promise<ExitCode> {
  const { verification, documents, tasks, origins, kept, notes } = await withProgress(
    "Checking",
    (onProgress) => packData({ ...flags, signal, onProgress }),
  );
  const line = { ...verification, documents };
  printLine(
    flags.json ? { ...line, task_list: tasks, columns: origins, kept_fields: kept, notes } : line,
  );

  terminal.err.line();
  terminal.err.table(
    ["Task", { title: "Documents", align: "right" }, "Fields", "Also in its rows"],
    tasks.map((task) => [
      task.task_id,
      formatCount(task.n_documents),
      task.allowed_metadata_fields.join(", "),
      (kept[task.task_id] ?? [])
        .filter((field) => !task.allowed_metadata_fields.includes(field))
        .join(", "),
    ]),
  );
  for (const note of notes) terminal.err.warning(note);
  const renamed = Object.entries(origins).filter(([field, column]) => field !== column);
  terminal.err.closing({
    tone: "good",
    result: "PACKED",
    summary: `${plural(documents, "document")} and ${plural(tasks.length, "task")} in ${flags.output}`,
    facts: renamed.map(([field, column]) => [field, `from the column ${column}`]),
    next: runNext(flags.output),
  });
  return ExitCode.ok;
}
