import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { BackgroundCalibration } from "../calibration/background-calibration.js";
import { answering, HELPFUL, isRight } from "../variants/variants.fixtures.js";
import { LabelBook } from "./label-book.js";
import { labelledProject, WRITTEN } from "./labelling.fixtures.js";

async function correct(project, level) {
  const { measured } = await project.status();
  const book = await LabelBook.open(project.folder);
  await book.correct(measured.rubric, () => measured.disagreements[0].label, level);
  return (await project.status()).measured;
}

test("the labels that would settle the gate count down alike, whether or not the judge would agree", async () => {
  const project = await labelledProject();
  const labelling = await project.start();
  const asked = project.requests.length;
  // Six labels without a miss put the interval above 60%.
  expect(await project.settling()).toEqual({ outlook: "open", more: 4, isCalibrated: true });
  const truth = isRight(labelling.current.evidence);
  for (const level of [truth, 1 - truth]) {
    await labelling.undo();
    await labelling.label(level);
    expect(await project.settling()).toMatchObject({ more: 3 });
  }
  expect(project.requests).toHaveLength(asked);

  await project.calibrate();
  expect((await project.settling()).more).toBeGreaterThan(3);
  expect((await project.settling({ JUDGE_MODEL: "another" })).isCalibrated).toBe(false);
  project.reword({ guidance: "Be strict." });
  expect(await project.settling()).toEqual({ outlook: "open", more: 3, isCalibrated: false });
  expect((await project.status()).measured.isSameRubric).toBe(false);
});

test("a correction finds its label wherever it now stands, with the secret that the run redacted", async () => {
  const secret = "sk-ant-api03-Zq8vK2mW9xT4rB7nL1pC";
  const missed = `right but ${secret},0\n`;
  const project = await labelledProject({
    text: WRITTEN + missed,
    env: { SHOP_API_KEY: secret },
  });
  project.write(`response,level\n${missed}right but not,0\nwrong a,0\n`);
  const before = (await project.status()).measured;
  expect(before).toMatchObject({ added: 2, edited: 2, corrected: 0 });
  expect(before.disagreements[0].studied.response).toBe("right but [redacted]");
  // Two labels could be the redacted one.
  expect(before.disagreements[0].label).toBeUndefined();

  project.write(`response,level\n${missed}right a,1\nwrong a,0\n`);
  const after = await correct(project, 1);
  expect(project.text()).toMatch(new RegExp(`\nright but ${secret},1,.*yes\n$`));
  expect(after).toMatchObject({ added: 0, edited: 0, corrected: 1 });
  expect(after.disagreements[0].label).toMatchObject({ expectedLevel: 0, correctedLevel: 1 });
  await project.calibrate();
  expect((await project.status()).measured.study.statistics.agreement.k).toBe(2);
  expect((await correct(project, 0)).disagreements[0].label.correctedLevel).toBeUndefined();
});

test("a choice between two answers is corrected in the order in which it was labelled", async () => {
  const project = await labelledProject({
    file: "pairs.csv",
    text: "input,first,second,better\na,right a,wrong a,first\nb,right b,wrong b,first\nc,wrong c,right c,tie\n",
    keys: { preferences: { helpful: { ...HELPFUL, labels: "pairs.csv" } } },
    variants: { one: answering(() => true), other: answering(() => false) },
  });
  const { disagreements } = await correct(project, 2);
  expect(disagreements).toMatchObject([{ label: { expectedLevel: 0, correctedLevel: 2 } }]);
});

test.each(["json", "jsonl"])("a long form's labels in %s take a correction", async (ending) => {
  const root = tempFolder();
  cpSync(join(repositoryRoot, "examples/long-form"), root, { recursive: true });
  const folder = join(root, "evaluation");
  const [criterion] = (await LabelBook.open(folder)).loaded.evaluation.criteria;
  const { rubricId, criterionId } = criterion;
  const item = { rubricId, criterionId, response: '{"message":"Hi."}', responseKind: "json" };
  const row = { ...item, expectedLevel: 0 };
  const file = `policy/judge-calibration.${ending}`;
  rmSync(join(folder, "policy/judge-calibration.jsonl"));
  writeFiles(folder, { [file]: JSON.stringify(ending === "json" ? { items: [row] } : row) });

  const book = await LabelBook.open(folder);
  await book.correct(criterion, ({ evaluation }) => evaluation.criteria[0].labels[0], 1);
  const { labels, uncountedLabels } = book.loaded.evaluation.criteria[0];
  expect(labels).toMatchObject([{ expectedLevel: 0, correctedLevel: 1 }]);
  expect(uncountedLabels).toBeUndefined();
  expect(readFileSync(join(folder, file), "utf8").match(/responseKind/g)).toHaveLength(2);
});

test("one calibration runs at a time, and one that cannot start says why", async () => {
  const project = await labelledProject();
  project.write(`${WRITTEN}right b,1\n`);
  const asked = project.requests.length;
  const check = new BackgroundCalibration(project.folder, { env: project.env });
  const both = [check.start(), check.start()];
  expect(check.state.status).toBe("running");
  await Promise.all(both);
  expect([check.state.status, project.requests.length - asked]).toEqual(["over", 1]);

  const unset = new BackgroundCalibration(project.folder, { env: {} });
  await unset.start();
  expect(unset.state.error.message).toContain("JUDGE_MODEL");
});

const rows = (length, text, level) =>
  Array.from({ length }, (_, n) => `${text} ${n},${level}\n`).join("");

test("the labels to settle the gate go by all of today's gate", async () => {
  const project = await labelledProject();
  project.write(`${WRITTEN}${rows(12, "right", 1)}${rows(3, "right but", 0)}`);
  await project.calibrate();
  const under = (judge) => {
    project.reword({}, { judge: { everyLevel: false, ...judge } });
    return project.settling();
  };
  expect(await under({ minimumAgreement: 0.5 })).toEqual({ outlook: "settled" });
  expect(await under({ minimumAgreement: 0.6 })).toMatchObject({ more: 1 });
  expect(await under({ minimumAgreement: 0.95 })).toMatchObject({ more: 156 });
  expect(await under({ minimumAgreement: 0.99 })).toEqual({ outlook: "fails" });
  // It failed one of the four failing labels.
  for (const rule of [{ everyLevel: true }, { minimumKappa: 0.6 }])
    for (const minimumAgreement of [0.5, 0.6])
      expect(await under({ minimumAgreement, ...rule })).toEqual({ outlook: "fails" });
});

test("a correction is not saved under a rubric that the judge was not given", async () => {
  const text = `${WRITTEN}right but,0\n`;
  const project = await labelledProject({ text });
  project.reword({ question: "Is it wrong?" });
  await expect(correct(project, 1)).rejects.toThrow("has changed since that was shown");
  expect(project.text()).toBe(text);
});
