// How often `align` adopts a change, for simulated judges that can and cannot learn. It is seeded.
import { adoptionRate } from "../packages/judge-calibration/src/alignment/simulation.fixtures.js";
import { percent } from "./support/numbers.js";

const RUNS = 1_000;
const MOST_WRONG = 0.05;
const SIZES = [20, 40, 100, 200];

const JUDGES = {
  "cannot learn, 60%": { before: 0.6, after: 0.6 },
  "cannot learn, 85%, failed the gate by bad luck": { before: 0.85, after: 0.85 },
  "cannot learn, 60%, five answers to an input": { before: 0.6, after: 0.6, answers: 5 },
  "cannot learn, 60%, aligned ten times": { before: 0.6, after: 0.6, attempts: 10 },
  "learns from 60% to 95%": { before: 0.6, after: 0.95 },
  "learns from 70% to 85%": { before: 0.7, after: 0.85 },
};

const rows: Record<string, Record<string, string>> = {};
for (const [name, judge] of Object.entries(JUDGES)) {
  const row: Record<string, string> = {};
  for (const labels of SIZES) {
    const rate = await adoptionRate(RUNS, { ...judge, labels });
    const isMissed = judge.after === judge.before && rate > MOST_WRONG;
    if (isMissed) process.exitCode = 1;
    row[`${labels} labels`] = `${percent(rate)}${isMissed ? " MISSED" : ""}`;
  }
  rows[name] = row;
}
console.log(`Adopted, in ${RUNS} runs each:`);
console.table(rows);
