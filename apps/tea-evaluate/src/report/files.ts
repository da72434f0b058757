import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import {
  banner,
  type Content,
  excerpt,
  formatJunit,
  type JunitCase,
  type JunitSuite,
  type Page,
  renderPage,
  type Tone,
  tiles,
} from "@plumbline/display";
import { writeAtomic } from "@plumbline/io";
import { UsageError } from "@plumbline/runs";
import type { Ending } from "../context.js";
import { formatSummary, type SummaryTable } from "./summary.js";

export const FILES = { page: "report.html", junit: "junit.xml", summary: "summary.md" } as const;
/** What only our own version of each file holds. */
const SIGNATURES = [
  [FILES.page, /<header>\r?\n<p class="program">tea-evaluate /],
  [FILES.junit, /^<\?xml [^>]*>\s*<testsuites name="tea-evaluate /],
  [FILES.summary, /^## \p{Emoji}.*\n<sub>From tea-evaluate [^\n]*<\/sub>\s*$/su],
] as const;
const MOST_ITEMS = 6;

export type Headline = {
  tone: Tone;
  result: string;
  summary: string;
  /** Most important first. */
  items: string[];
  next?: string;
};

export type Figure = { label: string; value: string; detail?: string; tone?: Tone };

/** What a command has to tell, for the page, the JUnit file and the Markdown summary alike. */
export type Report = {
  command: string;
  /** The evaluation's name. */
  title: string;
  exitCode: number;
  headline: Headline;
  figures?: Figure[];
  details?: Page["details"];
  /** On the page, under the figures. */
  remarks?: Content;
  sections?: Page["sections"];
  suites?: JunitSuite[];
  tables?: SummaryTable[];
};

/** Writes all three files, and gives the page's path. */
export async function writeReports(directory: string, report: Report): Promise<string> {
  const brief = { ...report, headline: shorten(report.headline) };
  await Promise.all([
    writeAtomic(join(directory, FILES.page), pageOf(brief)),
    writeAtomic(join(directory, FILES.junit), junitOf(brief)),
    writeAtomic(join(directory, FILES.summary), formatSummary(brief)),
  ]);
  return join(directory, FILES.page);
}

/** Fills `--report-dir`. A command that made no run reports why, so that no old result stays. */
export async function copyReports(command: string, ending: Ending, target: string): Promise<void> {
  await checkReportFolder(target);
  const { directory, exitCode, summary = "", faults: items = [] } = ending;
  if (directory === undefined) {
    const headline = { tone: "bad", result: "Could not run", summary, items } as const;
    await writeReports(target, { command, title: command, exitCode, headline });
    return;
  }
  for (const name of Object.values(FILES))
    await writeAtomic(join(target, name), await readFile(join(directory, name)));
}

/** Refuses a `--report-dir` in which a file of the user's has a report's name. */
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

function shorten({ summary, items, ...headline }: Headline): Headline {
  const more = items.length > MOST_ITEMS ? [`and ${items.length - MOST_ITEMS} more`] : [];
  const shown = items.slice(0, MOST_ITEMS).map((item) => excerpt(item, 500));
  return { ...headline, summary: excerpt(summary, 1000), items: [...shown, ...more] };
}

function pageOf(report: Report): string {
  const { command, title, details, headline, figures = [], remarks, sections = [] } = report;
  return renderPage({
    program: `tea-evaluate ${command}`,
    title,
    details,
    lead: [banner(headline), figures.length > 0 && tiles(figures), remarks],
    sections,
  });
}

/** The file is red exactly when the command is: a failure that the gate allows counts as skipped. */
function junitOf({ command, title, exitCode, headline, suites = [] }: Report): string {
  const message = `${headline.result}: ${headline.summary}`;
  const details = [...headline.items, `exit ${exitCode}`].join("\n");
  const verdict: JunitCase =
    exitCode === 0
      ? { name: "verdict", output: `${message}\n${details}` }
      : { name: "verdict", problem: { kind: "failure", message, details } };
  const allow = ({ problem, ...test }: JunitCase): JunitCase => ({
    ...test,
    problem: problem && { ...problem, kind: "skipped", message: `allowed: ${problem.message}` },
  });
  return formatJunit(
    `tea-evaluate ${command}`,
    [{ name: command, cases: [verdict] }, ...suites]
      .filter(({ cases }) => cases.length > 0)
      .map(({ name, cases }) => ({
        name: `${title}.${name}`,
        cases: exitCode === 0 ? cases.map(allow) : cases,
      })),
  );
}
