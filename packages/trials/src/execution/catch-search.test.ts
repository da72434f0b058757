import { describeReason } from "@plumbline/eval-quality";
import { describe, expect, test } from "vitest";
import { NOISES, noisy, Simulation, simulatedEvaluation } from "./simulation.fixtures.js";

const STEADY = NOISES.wrongAnswers(0);
const run = async (target, cases = 5, trials = 1, concurrency = 4) =>
  new Simulation(await simulatedEvaluation(cases, trials), target, 0, concurrency).runTrials();
const defectOf = async (...given) => (await run(...given)).scoreDefect();

describe.each([
  ["run", async (one) => (await one.runTrials()).scoreDefect().state === "caught"],
  ["mutate", async (one) => (await one.mutate()).status === "killed"],
])("%s", (_, catches) => {
  async function rate(noise, cases, trials, broken?) {
    const evaluation = await simulatedEvaluation(cases, trials);
    let caught = 0;
    for (let seed = 0; seed < 40; seed++)
      caught += Number(await catches(new Simulation(evaluation, noisy(noise, broken), seed)));
    return caught / 40;
  }

  test.each([
    ["30% wrong answers", NOISES.wrongAnswers(0.3), 1, 1],
    ["30% wrong answers", NOISES.wrongAnswers(0.3), 12, 1],
    ["30% crashes", NOISES.crashes(0.3), 3, 3],
    ["a coin flip", NOISES.coinFlips(), 2, 1],
  ])("does not catch a harmless change under %s", async (_, noise, cases, trials) => {
    expect(await rate(noise, cases, trials)).toBeLessThanOrEqual(0.05);
  });

  test.each([
    ["10% wrong answers", NOISES.wrongAnswers(0.1), 12, 1],
    ["10% crashes", NOISES.crashes(0.1), 3, 1],
    ["10% wrong grades", NOISES.wrongBothWays(0.1), 3, 2],
  ])("catches a real defect under %s", async (_, noise, cases, trials) => {
    expect(await rate(noise, cases, trials, cases - 1)).toBeGreaterThanOrEqual(0.9);
  });

  const fate = async (target, concurrency = 4) =>
    catches(new Simulation(await simulatedEvaluation(1), target, 0, concurrency));

  test("catches by one expectation though another always fails", async () => {
    expect(await fate(({ hasDefect }) => (hasDefect ? "" : "red"))).toBe(true);
    expect(await fate(() => "red")).toBe(false);
  });

  test("catches by a case whose control failed once", async () => {
    expect(
      await fate(({ hasDefect, number }) => (hasDefect || number === 1 ? "" : "red blue")),
    ).toBe(true);
  });

  test("catches by a case that crashed once with the defect", async () => {
    const answer = (hasDefect) => (hasDefect ? "blue" : "red blue");
    expect(
      await fate(({ hasDefect, number }) => (number === 2 ? undefined : answer(hasDefect))),
    ).toBe(true);
  });

  test("believes nothing of a case whose call fails without the defect", async () => {
    expect(await fate(({ hasDefect }) => (hasDefect ? "" : undefined))).toBe(false);
  });

  test.each([2, 3, 4])("does not catch by a service that fails one call in %d", async (period) => {
    const target = ({ number }) => (number % period === 2 % period ? undefined : "red blue");
    expect(await fate(target, 1)).toBe(false);
  });

  test("catches a real defect after a short outage", async () => {
    const working = noisy(STEADY, 0);
    expect(
      await fate((call) => (call.number > 2 && call.number < 15 ? undefined : working(call))),
    ).toBe(true);
  });
});

test("a steady target pays for one confirmation, however many cases the defect breaks", async () => {
  const simulation = await run(({ hasDefect }) => (hasDefect ? "blue" : "red blue"), 50);
  expect(simulation.scoreDefect().cases).toMatchObject([
    { state: "caught", suspects: [{ expectationId: "red", status: "confirmed", rounds: 8 }] },
  ]);
  expect(simulation.records.size).toBeLessThanOrEqual(50 + 16 + 20);
  expect((await run(noisy(STEADY))).extraCalls).toBe(0);
});

test("a failure by chance is reported, with what further trials showed", async () => {
  const defect = await defectOf(({ number }) => (number === 2 ? "blue" : "red blue"), 1);
  expect(defect).toMatchObject({ state: "missed", verdict: "CONCERNS" });
  expect(defect.reasons.map(describeReason)).toEqual([
    "a failure with the defect may be chance: in 0, red failed 0 of 3 further trials with the defect, and 0 of 3 without it",
  ]);
});

test.each([1, 30])("an outage among %d cases is neither a catch nor a miss", async (cases) => {
  const target = noisy(NOISES.outage(cases + 1, STEADY));
  const simulation = await run(target, cases, 1, 1);
  expect(simulation.scoreDefect()).toMatchObject({
    verdict: "Invalid",
    reasons: [{ code: "outage" }],
  });
  expect(simulation.extraCalls).toBeLessThan(400);
  const mutation = new Simulation(simulation.evaluation, target);
  expect(await mutation.mutate()).toMatchObject({ status: "not-run" });
});

test.each([
  [12, 1],
  [1, 3],
])(
  "of %d cases and %d trials, the score depends on neither timing nor shards",
  async (cases, trials) => {
    const evaluation = await simulatedEvaluation(cases, trials);
    for (let seed = 0; seed < 15; seed++) {
      const target = noisy(NOISES.wrongAnswers(0.3), seed % 3 ? seed % cases : undefined);
      const start = (concurrency) => new Simulation(evaluation, target, seed, concurrency);
      const whole = await start(1).runTrials();
      expect((await start(16).runTrials()).scoreDefect()).toEqual(whole.scoreDefect());
      expect(whole.isCaught()).toBe(whole.scoreDefect().state === "caught");

      const merged = start(1);
      for (const index of [1, 2, 3]) {
        const { records } = await start(4).runTrials({ index, count: 3 });
        for (const [key, record] of records) merged.records.set(key, record);
      }
      expect(merged.scoreDefect()).toEqual(whole.scoreDefect());
    }
  },
);

test("a run resumed at any point gives the same score, and a finished one calls nothing", async () => {
  const target = noisy(NOISES.wrongAnswers(0.2), 3);
  const whole = await run(target, 6);
  for (let kept = 0; kept <= whole.records.size; kept++) {
    const resumed = new Simulation(whole.evaluation, target);
    for (const [key, record] of [...whole.records].slice(0, kept)) resumed.records.set(key, record);
    expect((await resumed.runTrials()).scoreDefect()).toEqual(whole.scoreDefect());
    if (kept === whole.records.size) expect(resumed.records.size).toBe(kept);
  }
});

test("a catch that lacks its confirming trials is not decided", async () => {
  const simulation = await run(noisy(STEADY, 0), 1);
  simulation.records.delete([...simulation.records.keys()].at(-1));
  expect(simulation.scoreDefect().verdict).toBe("Invalid");
});
