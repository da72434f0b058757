import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { answering, HELPFUL, isRight } from "../variants/variants.fixtures.js";
import { JudgeCheck } from "./judge-check.js";
import { LabelBook } from "./label-book.js";
import { labelledProject, WRITTEN } from "./labelling.fixtures.js";

async function correct(project, level) {
  const { criterion, measured } = await project.standing();
  const book = await LabelBook.open(project.folder);
  await book.correct(criterion.key, () => measured.disagreements[0].label, level);
  return (await project.standing()).measured;
}

test("the labels that would settle the gate count down alike, whether or not the judge would agree", async () => {
  const project = await labelledProject();
  const labelling = await project.start();
  const asked = project.requests.length;
  // Six labels without a miss put the interval above 60%.
  expect(await project.settling()).toEqual({ standing: "unsettled", more: 4 });
  const truth = isRight(labelling.current.evidence);
  for (const level of [truth, 1 - truth]) {
    await labelling.undo();
    await labelling.label(level);
    expect(await project.settling()).toEqual({ standing: "unsettled", more: 3 });
  }
  expect(project.requests).toHaveLength(asked);

  await project.check();
  expect((await project.settling()).more).toBeGreaterThan(3);
  expect((await project.settling({ JUDGE_MODEL: "another" })).standing).toBe("unchecked");
  project.reword({ guidance: "Be strict." });
  expect(await project.settling()).toEqual({ standing: "unchecked", more: 3 });
  expect((await project.standing()).measured.isSameRubric).toBe(false);
});

test("a correction finds its label wherever it now stands, with the secret that the run redacted", async () => {
  const secret = "sk-ant-api03-Zq8vK2mW9xT4rB7nL1pC";
  const missed = `right but ${secret},0\n`;
  const project = await labelledProject({
    text: WRITTEN + missed,
    env: { SHOP_API_KEY: secret },
  });
  project.write(`response,level\n${missed}right but not,0\nwrong a,0\n`);
  const before = (await project.standing()).measured;
  expect(before).toMatchObject({ added: 2, edited: 2, corrected: 0 });
  expect(before.disagreements[0].studied.response).toBe("right but [redacted]");
  // Two labels could be the redacted one.
  expect(before.disagreements[0].label).toBeUndefined();

  project.write(`response,level\n${missed}right a,1\nwrong a,0\n`);
  const after = await correct(project, 1);
  expect(project.text()).toMatch(new RegExp(`\nright but ${secret},1,.*yes\n$`));
  expect(after).toMatchObject({ added: 0, edited: 0, corrected: 1 });
  expect(after.disagreements[0].label).toMatchObject({ expectedLevel: 0, correctedLevel: 1 });
  await project.check();
  expect((await project.standing()).measured.study.statistics.agreement.k).toBe(2);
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
  const [{ key, rubricId, criterionId }] = (await LabelBook.open(folder)).loaded.evaluation
    .criteria;
  const item = { rubricId, criterionId, response: '{"message":"Hi."}', responseKind: "json" };
  const row = { ...item, expectedLevel: 0 };
  const file = `policy/judge-calibration.${ending}`;
  rmSync(join(folder, "policy/judge-calibration.jsonl"));
  writeFiles(folder, { [file]: JSON.stringify(ending === "json" ? { items: [row] } : row) });

  const book = await LabelBook.open(folder);
  await book.correct(key, ({ evaluation }) => evaluation.criteria[0].labels[0], 1);
  const { labels, uncountedLabels } = book.loaded.evaluation.criteria[0];
  expect(labels).toMatchObject([{ expectedLevel: 0, correctedLevel: 1 }]);
  expect(uncountedLabels).toBeUndefined();
  expect(readFileSync(join(folder, file), "utf8").match(/responseKind/g)).toHaveLength(2);
});

test("one check runs at a time, and one that cannot start says why", async () => {
  const project = await labelledProject();
  project.write(`${WRITTEN}right b,1\n`);
  const asked = project.requests.length;
  const check = new JudgeCheck(project.folder, { env: project.env });
  const both = [check.start(), check.start()];
  expect(check.state.status).toBe("running");
  await Promise.all(both);
  expect([check.state.status, project.requests.length - asked]).toEqual(["over", 1]);

  const unset = new JudgeCheck(project.folder, { env: {} });
  await unset.start();
  expect(unset.state.error.message).toContain("JUDGE_MODEL");
});
