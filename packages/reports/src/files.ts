import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { writeAtomic } from "@plumbline/io";
import { UsageError } from "@plumbline/runs";
import type { Ending } from "./parts/outline.js";
import { FILES, layOut, type Report } from "./parts/report.js";

/** What only our own version of each file holds. */
const SIGNATURES = [
  [FILES.html, /<header>\r?\n<p class="program">tea-evaluate /],
  [FILES.junit, /^<\?xml [^>]*>\s*<testsuites name="tea-evaluate /],
  [FILES.markdown, /^## \p{Emoji}.*\n<sub>From tea-evaluate [^\n]*<\/sub>\s*$/su],
] as const;

/**
 * Writes `report.html`, `junit.xml` and `summary.md`, by default into the run's own folder.
 *
 * @example
 * await writeReport(await reportRun(run), "test-results");
 */
export async function writeReport(report: Report, folder = report.directory): Promise<void> {
  if (folder !== report.directory) await checkReportFolder(folder);
  await Promise.all([
    writeAtomic(join(folder, FILES.html), report.html),
    writeAtomic(join(folder, FILES.junit), report.junit),
    writeAtomic(join(folder, FILES.markdown), report.markdown),
  ]);
}

/** Refuses a folder in which a file of the user's has a report's name. */
export async function checkReportFolder(folder: string): Promise<void> {
  for (const [name, signature] of SIGNATURES) {
    const path = join(folder, name);
    const text = existsSync(path) ? await readFile(path, "utf8") : "";
    if (text === "" || signature.test(text)) continue;
    throw new UsageError(
      `${path} exists and is not an earlier report; move it, or choose another --report-dir`,
    );
  }
}

/** Says why a command made no run, so that CI does not go on showing an old result. */
export function reportFailure(
  command: string,
  {
    exitCode,
    summary = "",
    faults = [],
  }: Partial<Ending> & { exitCode: number; faults?: string[] },
): Report {
  const headline = { tone: "bad", result: "Could not run", summary, items: faults } as const;
  const ending = { exitCode, summary, directory: "", json: { error: summary } };
  return layOut(ending, { command, title: command, headline });
}
