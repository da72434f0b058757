import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lockFolder, writeJson } from "@plumbline/io";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { answering, HELPFUL } from "../variants/variants.fixtures.js";
import { editFile, revertEdit } from "./file-edit.js";
import { LabelBook } from "./label-book.js";
import { labelledProject, WRITTEN } from "./labelling.fixtures.js";
import { exportSheet, importSheet } from "./sheet.js";

const evidenceOf = ({ sample }, ...places) => places.map((place) => sample[place].evidence);

test.each([
  ["labels.csv", WRITTEN],
  ["labels.csv", "\uFEFFresponse;level\r\nright é;1\r\nwrong é;0"],
  ["labels.jsonl", '{"response":"right a","level":1}\n{"response":"wrong a","level":0}\n'],
])("undo takes its own row out of %s, from under another's", async (file, text) => {
  const project = await labelledProject({ file, text });
  const [a, b] = [await project.start(), await project.start()];
  const [first, second, third] = evidenceOf(a, 0, 1, 2);
  await a.label(1);
  await b.label(0, b.sample[1]);
  await a.label(1, a.sample[2]);
  expect(a.progress).toMatchObject({ added: 2, labelled: 3 });

  expect(await b.undo()).toBe("undone");
  expect(await b.undo()).toBe("nothing-to-undo");
  expect((await project.drawn()).flat()).toEqual([first, 1, third, 1]);
  await b.label(0);
  expect([await a.undo(), await a.undo()]).toEqual(["undone", "undone"]);
  expect(await project.drawn()).toEqual([[second, 0]]);
  expect(a.current.evidence).toBe(first);
});

test("of two levels given at once for one output, one stands and the other is told so", async () => {
  const project = await labelledProject();
  const [a, b] = [await project.start(), await project.start()];
  const kept = await Promise.all([a.label(0), b.label(1)]);
  const [[, level], ...others] = await project.drawn();
  expect(others).toEqual([]);
  expect(kept.filter(Boolean)).toMatchObject([{ level, source: { file: "labels.csv", line: 4 } }]);
  expect([a.current, b.current].map(({ evidence }) => evidence)).toEqual(evidenceOf(a, 1, 1));
});

test("a level that two people gave outlasts the undo of one, and a repeated request counts once", async () => {
  const project = await labelledProject();
  const [a, b] = [await project.start(), await project.start()];
  await a.label(1);
  await a.label(1, a.sample[0]);
  await b.label(1);
  expect(await a.undo()).toBe("still-labelled");
  expect(await project.drawn()).toEqual([[a.sample[0].evidence, 1]]);
  expect(await b.undo()).toBe("undone");
  expect(await project.drawn()).toEqual([]);
});

test("a level is not saved against a written label of the same example", async () => {
  const project = await labelledProject();
  const labelling = await project.start();
  const { evidence, row } = labelling.current;
  const text = `response,level,input\nright a,1,\nwrong a,0,\n ${evidence} ,1,${row.input}\n`;
  project.write(text);
  expect(await labelling.label(0)).toMatchObject({ level: 1, source: { line: 4 } });
  expect([project.text(), labelling.current.evidence]).toEqual([text, evidence]);
  expect(await labelling.label(1)).toBeUndefined();
  expect(await project.drawn()).toEqual([[evidence, 1]]);
});

test("nor is a choice saved against the same pair in the other order", async () => {
  const project = await labelledProject({
    file: "pairs.csv",
    text: "input,first,second,better\na,right a,wrong a,first\n",
    keys: { preferences: { helpful: { ...HELPFUL, labels: "pairs.csv" } } },
    variants: { one: answering(() => true), other: answering(() => false) },
  });
  const labelling = await project.start();
  const { pair, row } = labelling.current;
  project.write(`${project.text()}${row.input},${pair.second},${pair.first},first\n`);
  expect(await labelling.label(1)).toMatchObject({ level: 2 });
  expect(await labelling.label(2)).toBeUndefined();
  expect(labelling.progress.labelled).toBe(1);
});

test("a user's edits are kept, and a label that an editor wrote over comes up again", async () => {
  const project = await labelledProject();
  const labelling = await project.start();
  await labelling.label(1);
  project.write(project.text().replace(/(\d),1,/, "$1,0,"));
  expect(await labelling.undo()).toBe("file-edited");

  project.write(`${WRITTEN}right b,1\n`);
  await labelling.label(0);
  expect(project.text()).toContain("right b,1");
  expect(labelling.current).toBe(labelling.sample[0]);

  const faulty = `${WRITTEN}right c,maybe\n`;
  project.write(faulty);
  await expect(labelling.label(1)).rejects.toThrow("labels.csv:4");
  expect(project.text()).toBe(faulty);
});

test("a row that the rubric can no longer load is taken out again", async () => {
  const project = await labelledProject();
  const labelling = await project.start();
  const { evidence: response, row } = labelling.current;
  project.reword({ examples: [{ response, input: row.input, level: 0 }] });
  await labelling.label(1);
  await expect(labelling.label(1)).rejects.toThrow("correct this example");
  const text = WRITTEN;
  expect(project.text()).toBe(text);
});

test("an output whose label does not count is not asked about again", async () => {
  const project = await labelledProject();
  await (await project.start()).label(1);
  const [header, ...rows] = project.text().trim().split("\n");
  const marked = rows.map((row, at) => `${row},${at === 2 ? "yes" : ""}`);
  project.write([`${header},afterJudge`, ...marked].join("\n"));
  expect(await project.drawn()).toEqual([]);
  expect((await project.start()).sample[0].level).toBe(1);
});

test("undo takes its own item out of a long form's JSON", async () => {
  const file = "policy/judge-calibration.json";
  const path = join(tempFolder({ [file]: { items: [{ n: 0 }] } }), file);
  const write = (...all) => writeJson(path, { items: all.map((n) => ({ n })) });
  const edit = await editFile(path, file, () => write(0, 1));
  await write(0, 1, 2);
  expect([await revertEdit(edit), await revertEdit(edit)]).toEqual([true, false]);
  expect(JSON.parse(readFileSync(path, "utf8")).items).toEqual([{ n: 0 }, { n: 2 }]);
});

test("a label waits for the lock, and holds it no longer than it writes", async () => {
  const project = await labelledProject();
  const labelling = await project.start();
  await labelling.label(1);
  const lock = lockFolder(join(project.folder, "runs", "labelling"));
  const saving = labelling.label(1);
  await sleep(60);
  expect(await project.drawn()).toHaveLength(1);
  lock.release();
  await saving;
  expect(await project.drawn()).toHaveLength(2);
});

test("a label that the judge has graded cannot be undone, and a later one can", async () => {
  const project = await labelledProject();
  const labelling = await project.start();
  await labelling.label(1);
  await project.calibrate();
  await labelling.label(1);
  expect([await labelling.undo(), await labelling.undo()]).toEqual(["undone", "calibrated"]);
  expect(await project.drawn()).toHaveLength(1);
});

test.each([
  { question: "Is it wrong?" },
  { levels: { 0: "Right.", 1: "Wrong." } },
  { guidance: "Be strict." },
])("no label is saved under a rubric that was not shown: %j", async (change) => {
  const project = await labelledProject();
  const labelling = await project.start();
  await labelling.label(1);
  labelling.skip();
  const [before, text] = [labelling.shown, project.text()];
  project.reword(change);
  expect(await labelling.label(0)).toBe("rubric-changed");
  expect([project.text(), labelling.shown.evidence]).toEqual([text, before.evidence]);
  expect(labelling.shown.criterion).not.toEqual(before.criterion);
  expect(await labelling.label(0)).toBeUndefined();
  for (const _ of ["label", "skip", "label"]) expect(await labelling.undo()).toBe("undone");
  expect(labelling.current).toBe(labelling.sample[0]);
});

test("a sheet and a screen have no secret, and a sheet of another question is refused", async () => {
  const secret = "sk-ant-api03-Zq8vK2mW9xT4rB7nL1pC";
  const project = await labelledProject();
  writeFiles(project.folder, { ".env": `SHOP_API_KEY=${secret}\n` });
  const examples = [{ response: `a ${secret}`, level: 0 }];
  const rubric = { question: `Is it ${secret}?`, guidance: `Not ${secret}.`, examples };
  project.reword(rubric);
  const { shown } = await project.start();
  const sheet = join(tempFolder(), "sheet.csv");
  await exportSheet(sheet, [shown]);
  const exported = readFileSync(sheet, "utf8");
  expect(exported).toContain("Not [redacted].");
  expect(exported + JSON.stringify(shown)).not.toContain(secret);

  writeFileSync(sheet, exported.replace(/,\s*$/, ",1\n"));
  const take = async () => {
    const book = await LabelBook.open(project.folder);
    return importSheet(sheet, book.loaded.evaluation.criteria, book);
  };
  project.reword({ ...rubric, question: "Is it wrong?" });
  await expect(take()).rejects.toThrow("are not today's");
  project.reword(rubric);
  expect((await take()).added).toBe(1);
});
