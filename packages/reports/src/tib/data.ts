import { join } from "node:path";
import { formatCount, numeric, plural } from "@plumbline/display";
import type { Download, Pack, Verification } from "@plumbline/tib-data";
import { judgeNext, runNext } from "./next-steps.js";
import { type Screen, warnings } from "./screen.js";

export function downloadScreen(
  { fetched, kept, commit }: Download,
  { output, organizer }: { output: string; organizer?: boolean },
): Screen {
  const references = join(output, "references.json");
  return {
    closing: {
      tone: "good",
      result: "VERIFIED",
      summary: `${plural(fetched, "file")} fetched, ${kept} already there`,
      facts: [
        ["Commit", commit],
        ["Folder", output],
      ],
      next: organizer
        ? judgeNext({ data: "data", submissions: "submissions", references })
        : runNext(output),
    },
  };
}

export function verifyScreen({ verified_files, tasks }: Verification, data: string): Screen {
  const summary = `${plural(verified_files, "file")} and ${plural(tasks, "task")}`;
  return { closing: { tone: "good", result: "VERIFIED", summary, next: runNext(data) } };
}

export function packScreen(
  { documents, tasks, origins, kept, notes }: Pack,
  output: string,
): Screen {
  const columns = ["Task", ...numeric("Documents"), "Fields", "Also in its rows"];
  const rows = tasks.map(({ task_id, n_documents, allowed_metadata_fields: allowed }) => [
    task_id,
    formatCount(n_documents),
    allowed.join(", "),
    (kept[task_id] ?? []).filter((field) => !allowed.includes(field)).join(", "),
  ]);
  const renamed = Object.entries(origins).filter(([field, column]) => field !== column);
  return {
    details: [{ line: "" }, { table: [columns, rows] }, warnings(notes)],
    closing: {
      tone: "good",
      result: "PACKED",
      summary: `${plural(documents, "document")} and ${plural(tasks.length, "task")} in ${output}`,
      facts: renamed.map(([field, column]) => [field, `from the column ${column}`]),
      next: runNext(output),
    },
  };
}
