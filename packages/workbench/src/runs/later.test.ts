import { loadEvaluation } from "@plumbline/contracts";
import { formatPercent } from "@plumbline/display";
import { latestRates } from "@plumbline/runs";
import { loopbackJudge, tempFolder, writeFiles } from "@plumbline/test-support";
import { calibrateEvaluation, drawSample, LabelBook } from "@plumbline/trials";
import { expect, test } from "vitest";
import { filesOf, project } from "./runs.fixtures.js";

const RUBRIC = { question: "Polite?", levels: { 0: "No.", 1: "Yes." }, labels: "labels.csv" };

/** The judge takes sarcasm for politeness, and the new variant is often sarcastic. */
async function labelledAfterItsRun(minimumAgreement) {
  const { baseUrl } = await loopbackJudge(({ user }) => {
    const [{ rubricId, criteria }] = JSON.parse(
      user.split("Rubrics and evidence (JSON):").at(-1),
    ).rubrics;
    const [{ criterionId, evidence }] = criteria;
    return { scores: [{ rubricId, criterionId, note: "", score: Number(!/rude/.test(evidence)) }] };
  });
  const evaluation = {
    variants: { old: { column: "a" }, new: { column: "b" } },
    cases: Array.from({ length: 24 }, (_, n) => ({
      id: `c${n}`,
      input: `ask ${n}`,
      a: `${["kind", "snide", "rude"][n % 3]} a${n}`,
      b: `snide b${n}`,
    })),
    minimumPassRate: 0.6,
    expect: [{ rubric: "polite" }],
    rubrics: { polite: RUBRIC },
    judge: { baseUrl, model: "small", minimumAgreement, everyLevel: false },
  };
  const served = await project(tempFolder({ "labels.csv": "response,level\nkind,1\nrude,0\n" }));
  const made = await served.run(evaluation);
  const before = await served.get(made.path);
  const book = await LabelBook.open(served.folder);
  const sample = drawSample(made, book.loaded.evaluation.criteria, 24);
  await book.add(sample.map((item) => ({ item, level: Number(item.evidence.includes("kind")) })));
  const calibrate = async () => calibrateEvaluation(await loadEvaluation(served.folder));
  return { ...served, evaluation, made, before, calibrate, calibrated: await calibrate() };
}

test("a later calibration that the judge fails leads the run's pages, with its figures", async () => {
  const { folder, made, before, calibrated, get, rows, evaluation, calibrate } =
    await labelledAfterItsRun(0.9);
  expect(before.text).toMatch(/new is better than old.*compare --accept/);
  const { passRates } = await latestRates(folder, calibrated);
  const corrected = formatPercent(passRates[0].corrected.estimate);
  for (const tab of ["", "/compare"]) {
    const { text } = await get(made.path + tab);
    expect(text).toMatch(
      /PASS . judge failed since .*Do not trust .*would be FAIL.*new is worse than old/,
    );
    expect(text).toContain(`corrected pass rate ${corrected}, minimum 60%`);
    expect(text).not.toMatch(/--accept|is better|tea-evaluate label|Judge agreement 100%/);
  }
  expect(await rows()).toEqual([expect.stringMatching(/PASS .*judge failed since/)]);
  const [, watch] = /id="watch"[^>]*hx-get="([^"]+)"/.exec(before.body);
  expect((await get(watch)).headers["hx-refresh"]).toBe("true");

  // A check of another rubric says nothing of this run, and hides nothing.
  writeFiles(
    folder,
    filesOf({ ...evaluation, rubrics: { polite: { ...RUBRIC, question: "Kind?" } } }),
  );
  await calibrate();
  expect((await get(made.path)).text).toContain("Do not trust");
});

test("later labels that turn the verdict say so, and the next run's row has the rate that decided", async () => {
  const { made, get, rows, run } = await labelledAfterItsRun(0.1);
  expect((await get(made.path)).text).toMatch(
    /FAIL with later labels .*As the run stored it .*PASS/,
  );
  expect(await rows()).toEqual([expect.stringMatching(/PASS .*FAIL with later labels/)]);
  const next = await run();
  expect((await rows())[0]).toMatch(
    /FAIL .*labels changed corrected pass rate [\d.]+%, minimum 60%/,
  );
  expect((await get(next.path)).text).not.toContain("later");
});
