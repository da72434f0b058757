import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { commitAll, confinedTest, observe, open, step } from "../project.fixtures.js";

const RUN = "runs/20260101T000000000Z-0123abcd";
const storedRun = (folder) => ({
  [`${folder}/run.json`]: "{}",
  [`${folder}/evaluation.snapshot.json`]: "{}",
});
const rubric = (labels) => `rubrics:\n  kind:\n    question: Kind?\n    labels: ${labels}\n`;

function projectOf(files, settings = {}, target = {}) {
  const evaluation = {
    target: { command: "sh", ...target },
    confinement: false,
    cases: [{ input: "ls", expect: [{ contains: "a" }] }],
    ...settings,
  };
  return tempFolder({ "evaluation.yaml": evaluation, ...files });
}

async function inWorkspace(path: string, script = "find . -type f | cut -c3- | sort", source?) {
  const loaded = await loadEvaluation(path);
  const testbed = await open(loaded, { source });
  const { interfaceId, operationId, address } = loaded.evaluation.cases[0].steps[0];
  const stdin = { input: { literal: script } };
  const seen = await observe(testbed, step({ stdin }, { interfaceId, operationId, address }));
  return { files: seen.output.split("\n"), digest: testbed.provenance.treeDigest };
}

const OTHERS = {
  "tone.yaml": `target: recorded\ncases: data/tone.csv\n${rubric("'tone labels.csv'")}`,
  "data/tone.csv": "output",
  "tone labels.csv": "response,level",
  ...storedRun("tone.baseline"),
  "deep/rubric.yml": rubric("../data/deep.jsonl"),
  "data/deep.jsonl": "{}",
  ...storedRun(`deep/${RUN}`),
  "many/evaluation.yaml": `target: { command: sh }\ncases:\n${"- input: a\n".repeat(999)}${rubric("l.csv")}`,
  "many/l.csv": "response,level",
  "long/evaluation.json": { registry: [{}], launch: { root: ".." } },
  "long/contract.json": "{}",
  "long/policy/judge-calibration.csv": "response,level",
  "long/corpus/held-out/plan.json": "{}",
  ...storedRun("downloaded/shard-1"),
  "sheet.csv": "\ufeffitem;question;anchors;input;response;level",
  "out/report.html": "<title>Refunds · tea-evaluate run</title>",
  "out/summary.md": "",
  ".hg/store/labels.csv.i": "",
};

test.each([undefined, "head"])("other evaluations' files are left out (%s)", async (source) => {
  const root = projectOf({ ...OTHERS, "data/faq.csv": "question,answer", "long/bot.sh": "" });
  commitAll(root);
  expect((await inWorkspace(root, undefined, source)).files).toEqual([
    "data/faq.csv",
    "long/bot.sh",
  ]);
});

test("an application's files stay, whatever they are called", async () => {
  const files = {
    "baseline/model.txt": "",
    "config.yaml": "target: es2022\ncases: data.csv",
    "data.csv": "",
    "evaluation.json": "{}",
    "grading.yaml": "rubrics:\n  essay: { question: Clear?, levels: [1, 2] }",
    "labels.csv": "response,level",
    "report.html": "<title>Sales</title>",
    "runs/.gitignore": "*.tmp",
    "runs/answers.jsonl": '{"answer":1}',
  };
  const root = projectOf(files);
  const before = await inWorkspace(join(root, "evaluation.yaml"));
  expect(before.files).toEqual(Object.keys(files));

  writeFiles(root, { ...storedRun(RUN), ...storedRun("baseline"), "runs/grades.jsonl": "" });
  expect(await inWorkspace(join(root, "evaluation.yaml"))).toEqual(before);
});

test("a label file is left out behind a link, and though git ignores its evaluation", async () => {
  const root = projectOf({
    ".gitignore": "mine.yaml",
    "mine.yaml": rubric("l.csv"),
    "real.csv": "",
  });
  symlinkSync("real.csv", join(root, "l.csv"));
  expect((await inWorkspace(root)).files).toEqual([".gitignore"]);
});

test("`include` gives back a file that it names, and not one in a folder that it names", async () => {
  const root = projectOf(OTHERS, { include: ["data", "data/tone.csv"] });
  expect((await inWorkspace(root)).files).toEqual(["data/tone.csv"]);
});

confinedTest("they stay hidden under a path that the target may read", async () => {
  const root = projectOf({ ...OTHERS, "data/faq.csv": "open" });
  const target = { command: "sh", systemPaths: [join(root, "data")] };
  const cases = [{ input: "ls", expect: [{ contains: "a" }] }];
  writeFiles(root, { "evaluation.yaml": { target, cases } });
  expect((await inWorkspace(root, `cat ${root}/data/*`)).files).toEqual(["open"]);
});
