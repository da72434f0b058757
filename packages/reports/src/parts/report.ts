import { join, relative } from "node:path";
import {
  banner,
  callout,
  excerpt,
  type Facts,
  formatJunit,
  type JunitCase,
  type Page,
  renderPage,
  tiles,
  type View,
} from "@plumbline/display";
import { aboutSection, costFigures, detailsOf, spendingFacts } from "./about.js";
import { markdownOf } from "./markdown.js";
import type { Ending, Headline, Outline } from "./outline.js";

export const FILES = { html: "report.html", junit: "junit.xml", markdown: "summary.md" } as const;

const MOST_ITEMS = 6;

/** How a command ended, with what a terminal shows of it: `terminal.out.show(result.view)`. */
export type Result<Json = object> = Ending<Json> & { view: View };

/** A result with the text of `report.html`, `junit.xml` and `summary.md`. */
export type Report<Json = object> = Result<Json> & {
  headline: Headline;
  html: string;
  junit: string;
  markdown: string;
};

/** Lays one outline out four times, so that no two surfaces can disagree. */
export function layOut<Json>(ending: Ending<Json>, outline: Outline): Report<Json> {
  const inFiles = forFiles(outline);
  return {
    ...ending,
    headline: outline.headline,
    view: viewOf(outline, ending),
    html: renderPage(pageOf(outline)),
    junit: junitOf(inFiles, ending),
    markdown: markdownOf(inFiles),
  };
}

function forFiles(outline: Outline): Outline {
  const { run, headline, details = [], figures = [], sections = [] } = outline;
  const { notices = [], warnings = [] } = outline;
  return {
    ...outline,
    headline: shorten(headline),
    warnings: [...notices, ...warnings],
    ...(run && {
      details: [...details, ...detailsOf(run.manifest)],
      figures: [...figures, ...costFigures(run)],
      sections: [...sections, aboutSection(run)],
    }),
  };
}

/** The path of a run's page, as the user would type it. */
export function pagePath(directory: string): string {
  return relative(".", join(directory, FILES.html));
}

/** A page has room for a traceback, which a summary on a pull request has not. */
function shorten(
  { summary, items, ...headline }: Headline,
  staysWhole?: (item: string) => boolean,
): Headline {
  const more = items.length > MOST_ITEMS ? [`and ${items.length - MOST_ITEMS} more`] : [];
  const shown = items
    .slice(0, MOST_ITEMS)
    .map((item) => (staysWhole?.(item) ? item : excerpt(item, 500)));
  return { ...headline, summary: excerpt(summary, 1000), items: [...shown, ...more] };
}

function viewOf(outline: Outline, { directory }: Ending<unknown>): View {
  const {
    view,
    warnings = [],
    headline,
    run,
    items = headline.items,
    seeAlso = directory,
  } = outline;
  const facts: Facts = [
    ...(outline.facts ?? []),
    ...(run ? spendingFacts([run]) : []),
    ["Report", pagePath(seeAlso)],
  ];
  return [
    view,
    warnings.length > 0 && { line: "" },
    warnings.map((warning) => ({ warning })),
    { closing: { ...headline, items, facts: facts.filter(([, value]) => value) } },
  ];
}

export function pageOf(outline: Outline): Page {
  const { command, title, details, figures = [], warnings = [], sections = [] } = forFiles(outline);
  const headline = shorten(outline.headline, (item) => item.includes("\n"));
  const remarks = warnings.map((warning) => callout("warn", warning));
  return {
    program: `tea-evaluate ${command}`,
    title,
    details,
    lead: [banner(headline), figures.length > 0 && tiles(figures), remarks],
    sections,
  };
}

/** The file is red exactly when the command is: a failure that the gate allows counts as skipped. */
function junitOf(outline: Outline, { exitCode }: Ending<unknown>): string {
  const { command, title, headline, suites = [] } = outline;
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
