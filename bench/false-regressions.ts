// How often `compare` reports a regression in a flaky target that is no worse, and in one that is.
// Seeded, so every run gives the same table. Argument: the number of comparisons in each cell.
import { seededRandom } from "../packages/judge-calibration/src/index.js";
import { alarmShare, type Setting } from "../packages/runs/src/baseline/noise.fixtures.js";
import { percent } from "./support/numbers.js";

const runs = Number(process.argv[2] ?? 300);

const ROWS: [string, Partial<Setting>][] = [
  ["1 trial, answers vary", { trials: 1, repeats: false }],
  ["1 trial, answers repeat", { trials: 1 }],
  ["2 trials", { trials: 2 }],
  ["3 trials, a few cases hold all failures", { trials: 3, isConcentrated: true }],
  ["2 trials, 20 clusters of 3 alike, no `clusterBy`", { trials: 2, alike: 3 }],
  ["The same with `clusterBy`", { trials: 2, alike: 3, clusterSize: 3 }],
];
const COLUMNS: [string, Partial<Setting>][] = [
  ["1 × 1%", { expectations: 1, failing: 0.01 }],
  ["1 × 10%", { expectations: 1, failing: 0.1 }],
  ["10 × 10%", { expectations: 10, failing: 0.1 }],
  ["5 × 10%, 30% broken", { expectations: 5, failing: 0.1, broken: 0.3 }],
];

console.log("60 cases. Columns give the expectations, and how often each fails by chance.\n");
console.log(`| Runs | ${COLUMNS.map(([name]) => name).join(" | ")} |`);
console.log(`|${"---|".repeat(COLUMNS.length + 1)}`);
for (const [name, row] of ROWS) {
  const shares = COLUMNS.map(([, column]) => {
    const setting = { cases: 60, expectations: 1, trials: 1, failing: 0, runs, ...row, ...column };
    return percent(alarmShare(setting, seededRandom(1)));
  });
  console.log(`| ${name} | ${shares.join(" | ")} |`);
}
