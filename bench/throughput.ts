// What 10,000 rubric-graded outputs cost, beside autoevals and a bare undici loop. Argument: repeats.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeRecordedEvaluation } from "./support/evaluations.js";
import { type Cost, describe, medians, show } from "./support/figures.js";
import { startMockJudge } from "./support/mock-judge.js";
import { fromRoot, measure, TEA_EVALUATE } from "./support/programs.js";

const CASES = 10_000;
const CONCURRENCY = "16";
const REPEATS = Number(process.argv[2] ?? 3);
const RIVALS = fromRoot("bench/rivals");

if (!existsSync(join(RIVALS, "node_modules"))) {
  const install = ["install", "--no-package-lock", "--ignore-scripts", "--silent"];
  execFileSync("npm", install, { cwd: RIVALS, stdio: "inherit" });
}
const judge = await startMockJudge();

async function grading(count: number, command: (folder: string) => string[]): Promise<Cost> {
  judge.requests = 0;
  const cost = await measure(...command(writeRecordedEvaluation(count, judge.baseUrl)));
  if (judge.requests < count) throw new Error(`only ${judge.requests} requests were sent`);
  return cost;
}

const run = (folder: string): string[] => [
  ...[TEA_EVALUATE, "run", "--evaluation", folder],
  ...["--concurrency", CONCURRENCY],
];
const rival = (script: string) => (folder: string) => [
  ...[join(RIVALS, script), judge.baseUrl],
  ...[join(folder, "cases.jsonl"), CONCURRENCY],
];

const { whole, half, autoevals, loop } = await medians(REPEATS, {
  whole: () => grading(CASES, run),
  half: () => grading(CASES / 2, run),
  autoevals: () => grading(CASES, rival("autoevals.mjs")),
  loop: () => grading(CASES, rival("undici-loop.mjs")),
});

show("run of 10,000 cases, peak MB", whole.megabytes, 500, describe(whole));
show("CPU / autoevals", whole.cpuSeconds / autoevals.cpuSeconds, 1, describe(autoevals));
show("CPU / bare undici loop", whole.cpuSeconds / loop.cpuSeconds, undefined, describe(loop));
show("CPU / run of 5,000 cases", whole.cpuSeconds / half.cpuSeconds, 2, describe(half));
