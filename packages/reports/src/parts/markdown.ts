import {
  excerpt,
  formatCount,
  type Markdown,
  markdown,
  markdownCode,
  markdownTable,
  type Tone,
} from "@plumbline/display";
import type { Outline } from "./outline.js";
import type { Table } from "./table.js";

const MARKS: Record<Tone, string> = { good: "✅", warn: "⚠️", bad: "❌", neutral: "ℹ️" };
const MOST_ROWS = 20;
const LONGEST_CELL = 200;
/** A GitHub comment holds 65,536 characters. Some are left for what a workflow adds. */
const MOST_BYTES = 60_000;

/** `summary.md`. Its tables lose rows until it fits a pull request comment. */
export function markdownOf(outline: Outline, mostRows = MOST_ROWS): string {
  const { command, title, headline, figures = [], tables = [], warnings = [] } = outline;
  const { tone, result, summary, items, next } = headline;
  const measures = figures.map(({ label, value, detail }) => [label, value, detail]);
  const remarks = { title: "Warnings", columns: ["Warning"], rows: warnings.map((one) => [one]) };
  const text = [
    markdown`## ${MARKS[tone]} ${result}: ${excerpt(title)}\n`,
    markdown`${summary}\n`,
    items.length > 0 && markdown`${items.map((item) => markdown`- ${item}\n`)}`,
    measures.length > 0 && markdownTable(["Measure", "Result", "Detail"], measures),
    ...[...tables, remarks].map((table) => table.rows.length > 0 && formatTable(table, mostRows)),
    next && markdown`Next:\n\n${markdownCode(excerpt(next, 2000))}`,
    markdown`<sub>From tea-evaluate ${command}. The details are in report.html.</sub>\n`,
  ]
    .filter(Boolean)
    .join("\n");
  const fits = Buffer.byteLength(text) <= MOST_BYTES || mostRows === 0;
  return fits ? text : markdownOf(outline, Math.floor(mostRows / 2));
}

function formatTable({ title, columns, rows }: Table, mostRows: number): Markdown {
  const shown = rows
    .slice(0, mostRows)
    .map((row) =>
      row.map((one) => excerpt(typeof one === "string" ? one : one.status, LONGEST_CELL)),
    );
  const left = rows.length - shown.length;
  return markdown`### ${title}\n\n${markdownTable(columns, shown)}${
    left > 0 && markdown`\nAnd ${formatCount(left)} more.\n`
  }`;
}
