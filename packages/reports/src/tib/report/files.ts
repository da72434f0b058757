import { existsSync } from "node:fs";
import { extname } from "node:path";
import { InputError, parseJsonOrNothing, readText, writeAtomic } from "@plumbline/io";
import { writeExact } from "@plumbline/tib-data";
import type { EvaluatedTask, Report } from "@plumbline/tib-judge";
import { checkReplaceable } from "../own-files.js";
import { reportMarkdown } from "./markdown.js";
import { reportPage } from "./page.js";
import { REPORT_TITLE } from "./wording.js";

export type ReportFiles = { json: string; markdown: string; html: string };

/** Names the three files of a report, and refuses to replace any that is not of an earlier one. */
export async function claimReportFiles(json: string): Promise<ReportFiles> {
  const stem = json.slice(0, json.length - extname(json).length);
  const files = { json, markdown: `${stem}.md`, html: `${stem}.html` };
  const sibling = `${stem}.json`;
  if (json !== sibling && existsSync(sibling) && existsSync(files.markdown)) {
    const message = `belongs to ${sibling}; give that as --output, or choose another name`;
    throw new InputError({ file: files.markdown, message });
  }
  const digest = tasksDigestOf(await readText(json).catch(() => ""));
  // The original program's Markdown has another title, but repeats its report's digest.
  const isOurMarkdown = (text: string): boolean =>
    text.startsWith(`# ${REPORT_TITLE}\n`) || Boolean(digest && text.includes(digest));
  await checkReplaceable("report", [
    { file: json, isOurs: () => Boolean(digest) },
    { file: files.markdown, isOurs: isOurMarkdown },
    { file: files.html, isOurs: (text) => text.includes(`<h1>${REPORT_TITLE}</h1>`) },
  ]);
  return files;
}

export async function writeReportFiles(
  files: ReportFiles,
  report: Report,
  tasks: readonly EvaluatedTask[],
): Promise<void> {
  const [markdown, page] = [reportMarkdown(report), reportPage(report, tasks)];
  await writeExact(files.json, report);
  await writeAtomic(files.markdown, markdown);
  await writeAtomic(files.html, page);
}

/** The digest of the tasks, if the text is a report. */
function tasksDigestOf(text: string): string | undefined {
  const { task_scores, scoring_version, tasks_sha256 } = Object(parseJsonOrNothing(text));
  return Array.isArray(task_scores) && scoring_version ? tasks_sha256 : undefined;
}
