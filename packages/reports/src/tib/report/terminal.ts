import { formatCommand } from "@plumbline/display";
import type { Report } from "@plumbline/tib-judge";
import { judgeNext, type Paths, validateNext } from "../next-steps.js";
import type { Screen } from "../screen.js";
import type { ReportFiles } from "./files.js";
import { headline, meanFacts, methodFacts } from "./headline.js";

export function reportScreen(report: Report, files: ReportFiles, paths: Paths): Screen {
  return {
    closing: {
      ...headline(report),
      facts: [...meanFacts(report), ...methodFacts(report), ["Report", files.html]],
      next: nextCommand(report, files, paths),
    },
  };
}

function nextCommand(report: Report, { json }: ReportFiles, paths: Paths): string {
  if (report.pending_tasks > report.unresolved_tasks) return judgeNext(paths);
  return report.invalid_tasks > 0
    ? validateNext(paths.data, paths.submissions)
    : formatCommand("tib", "compare", json, "OTHER_REPORT.json");
}
