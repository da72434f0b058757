// Both programs under rate limits, then under mixed faults and `kill -9`. Arguments: seed, kills
// (0 for the rate limits alone), one program's name.
// The seed fixes the sequence of faults and of kill times; what they hit depends on the machine.
import { deepStrictEqual } from "node:assert";
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { seededRandom } from "../packages/judge-calibration/src/math/random.js";
import { FAULTS } from "./soak/faults.js";
import { filesUnder, tornFiles } from "./soak/files.js";
import { type Job, teaEvaluateJob, tibJob } from "./soak/jobs.js";
import { Ledger } from "./soak/ledger.js";
import { underRateLimits } from "./soak/rate-limits.js";
import { show } from "./support/figures.js";
import { scratchFolder } from "./support/folders.js";
import { type MockJudge, send, startMockJudge } from "./support/mock-judge.js";
import { measure, start } from "./support/programs.js";

const [seed = "1", wantedKills = "50", only] = process.argv.slice(2);
const FAULT_RATE = 0.2;
const IN_FLIGHT = 4;
const MOST_SITTINGS = 200;

const [drawFault, drawMoment] = [seededRandom(Number(seed)), seededRandom(Number(seed) + 1)];
const noTally = () => ({ jobs: 0, kills: 0, faults: 0, wrong: 0, torn: 0, lost: 0, litter: 0 });
type Soak = { judge: MockJudge; seconds: number; tally: ReturnType<typeof noTally> };

function disturb({ judge, tally }: Soak, { mayRepeat }: Job): Ledger {
  const ledger = new Ledger();
  judge.reply = (exchange) => {
    if (!mayRepeat?.(exchange.question)) ledger.asked(exchange.question);
    const fault = FAULTS[Math.floor((drawFault() / FAULT_RATE) * FAULTS.length)];
    if (fault) {
      tally.faults += 1;
      return fault(exchange);
    }
    ledger.sold(exchange.question);
    send(exchange.response, { content: exchange.answer });
  };
  return ledger;
}

/** Starts a job again and again until it finishes, killing it while kills are left. */
async function finish(job: Job, soak: Soak): Promise<void> {
  const { tally, seconds } = soak;
  const ledger = disturb(soak, job);
  const TMPDIR = scratchFolder();
  for (let sittings = 0; sittings < MOST_SITTINGS; sittings++) {
    const sitting = ledger.open();
    const running = start(job.command(), { TMPDIR });
    const kill = (): unknown => tally.kills < Number(wantedKills) && running.child.kill("SIGKILL");
    const timer = setTimeout(kill, drawMoment() * 2 * seconds * 1000);
    const { exitCode, stdout, stderr } = await running;
    clearTimeout(timer);
    // Replies still owed to this sitting must not be booked to the next.
    await sleep(5 * soak.judge.latencyMs);
    tally.torn += complain("torn", tornFiles(job.folder));
    if (exitCode === 0) {
      const hidden = filesUnder(job.folder).filter((name) => /\.lock-|\.partial$/.test(name));
      tally.litter += complain("left behind", [...hidden, ...readdirSync(TMPDIR)]);
      tally.lost += ledger.lost;
      return;
    }
    if (exitCode === null) {
      tally.kills += 1;
      sitting.mayLose = IN_FLIGHT;
    } else if (!job.unfinished.includes(exitCode)) {
      tally.wrong += complain(`exit ${exitCode}`, [stdout + stderr]);
    }
  }
  throw new Error(`the job did not finish in ${MOST_SITTINGS} starts`);
}

function complain(fault: string, subjects: string[]): number {
  for (const subject of subjects) console.error(`${fault}: ${subject}`);
  return subjects.length;
}

async function soakProgram(name: string, newJob: (baseUrl: string) => Promise<Job>): Promise<void> {
  const judge = await startMockJudge();
  judge.latencyMs = 20;
  const undisturbed = await newJob(judge.baseUrl);
  const { seconds } = await measure(...undisturbed.command());
  const expected = await undisturbed.result();
  const tally = noTally();
  judge.requests = 0;
  do {
    const job = await newJob(judge.baseUrl);
    await finish(job, { judge, seconds, tally });
    tally.jobs += 1;
    try {
      deepStrictEqual(await job.result(), expected);
    } catch (error) {
      tally.wrong += complain("differs", [String(error)]);
    }
  } while (tally.kills < Number(wantedKills));

  const { jobs, kills, faults, wrong, torn, lost, litter } = tally;
  console.log(
    `${name}: ${jobs} jobs, ${kills} kills, ${faults} faults in ${judge.requests} requests`,
  );
  show("  results unlike an undisturbed run's", wrong, 0);
  show("  torn files", torn, 0);
  show("  answers lost, beyond those in flight", lost, 0);
  show("  locks and temporary files left", litter, 0);
}

for (const [name, newJob] of Object.entries({ "tea-evaluate": teaEvaluateJob, tib: tibJob })) {
  if (only !== undefined && only !== name) continue;
  await underRateLimits(name, newJob);
  if (Number(wantedKills) > 0) await soakProgram(name, newJob);
}
