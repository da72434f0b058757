// The time and memory of `tib check` on a million rows. Argument: another number of rows.
import { createWriteStream, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { type Cost, describe, show } from "./support/figures.js";
import { scratchFolder } from "./support/folders.js";
import { startMockJudge } from "./support/mock-judge.js";
import { measure, TIB } from "./support/programs.js";

const ROWS = Number(process.argv[2] ?? 1_000_000);
const ROWS_A_CHUNK = 1000;
const FILLER = "We wrote to you about this last week, and nobody has answered yet. ".repeat(5);

function* lines(rows: number, hasIds: boolean): Generator<string> {
  yield `${hasIds ? "id" : "ticket"},date,plan,region,text\n`;
  for (let start = 0; start < rows; start += ROWS_A_CHUNK) {
    yield Array.from({ length: Math.min(ROWS_A_CHUNK, rows - start) }, (_, offset) => {
      const at = start + offset;
      const [plan, period] = at % 4 === 0 ? ["Pro", 5] : ["Basic", 11];
      const date = new Date(Date.UTC(2025, 0, 1 + (at % 365))).toISOString().slice(0, 10);
      const text = `Ticket ${at}. ${FILLER}${at % period === 0 ? "Then a fee came." : ""}`;
      return `T-${at},${date},${plan},region ${at % 47},"${text}"\n`;
    }).join("");
  }
}

const judge = await startMockJudge();

async function check(
  rows: number,
  hasIds: boolean,
  ...flags: string[]
): Promise<Cost & { detail: string }> {
  const folder = scratchFolder();
  const corpus = join(folder, "tickets.csv");
  await pipeline(lines(rows, hasIds), createWriteStream(corpus));
  const cost = await measure(
    TIB,
    ...["check", "--corpus", corpus, "--condition", 'Says "a fee came".', ...flags],
    ...["--output", join(folder, "out"), "--base-url", judge.baseUrl, "--model", "rule"],
  );
  const size = (statSync(corpus).size / 2 ** 20).toFixed(0);
  return { ...cost, detail: `${describe(cost)}; a file of ${size} MB` };
}

const tenth = await check(ROWS / 10, true, "--by", "plan");
const byPlan = await check(ROWS, true, "--by", "plan");
const hardest = await check(ROWS, false, "--by", "month", "--within", "region");
const all = await check(ROWS / 4, true, "--by", "plan", "--all");

show("by plan, peak MB", byPlan.megabytes, 600, byPlan.detail);
show("no ids, by month within 47 regions, peak MB", hardest.megabytes, 600, hardest.detail);
show("--all on a quarter of the rows, peak MB", all.megabytes, 600, all.detail);
show("CPU, all rows / a tenth", byPlan.cpuSeconds / tenth.cpuSeconds, 10, tenth.detail);
