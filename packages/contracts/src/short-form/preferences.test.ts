import { readFileSync } from "node:fs";
import { join } from "node:path";
import { formatProblem } from "@plumbline/io";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { appendPairs } from "../labels/pair-file.js";
import { labelledChoice } from "../labels/same-pair.js";
import { Choice, pairExample, pairIn, preferencesOf, rubricsOf } from "../model/index.js";
import { loadShortForm } from "./load.js";

const HEADER = "input,first,second,better\n";
const helpful = { question: "Which helps more?", labels: "pairs.csv" };

const folderOf = (pairs, keys = {}) =>
  tempFolder({
    "evaluation.yaml": { preferences: { helpful }, ...keys },
    ...(pairs !== undefined && { "pairs.csv": pairs }),
  });
const load = (folder, options = {}) =>
  loadShortForm(join(folder, "evaluation.yaml"), { rubricsOnly: true, ...options });
const criteriaOf = async (...given) => (await load(folderOf(...given))).evaluation.criteria;
const refusalOf = (...given) =>
  criteriaOf(...given).then(
    () => "it loaded",
    (error) => error.problems.map(formatProblem).join("\n"),
  );
const rowsOf = ({ labels }) =>
  labels.map(({ example, expectedLevel }) => [...Object.values(pairIn(example)), expectedLevel]);

test("a preference follows the rubrics, and its label file is hidden from the target", async () => {
  const labels = [0, 1].map((level) => ({ response: `r${level}`, level }));
  const polite = { question: "Polite?", levels: { 0: "no", 1: "yes" }, labels };
  const folder = folderOf(`${HEADER}q,a,,first\n`, { rubrics: { polite } });
  const { evaluation, location } = await load(folder);
  expect(evaluation.criteria.map(({ key }) => key)).toEqual(["polite", "helpful"]);
  expect(rubricsOf(evaluation).map(({ key }) => key)).toEqual(["polite"]);
  expect(preferencesOf(evaluation).map(rowsOf)).toEqual([[["a", "", Choice.first]]]);
  expect(location.ownPaths).toContain(join(folder, "pairs.csv"));
});

test("inline pairs read as a file's do", async () => {
  const labels = [
    { input: "q", first: "<think>hm</think>a", second: 42, better: 2, reference: "42" },
  ];
  const [inline] = await criteriaOf(undefined, {
    preferences: { helpful: { ...helpful, labels } },
  });
  const [filed] = await criteriaOf(
    '\uFEFFInput;First;Second;Better;Reference\r\nq;a;42;"B";42\r\n',
  );
  expect(inline.labels[0].example).toEqual(filed.labels[0].example);
  expect(rowsOf(inline)).toEqual([["a", "42", Choice.second]]);
});

test("better is read in the spellings that leave no doubt", async () => {
  const spellings = {
    first: ["FIRST", " First ", "1", "1.0", "A", "model_a", "Answer 1", "left"],
    second: ["Second", "2", "b", "Response B", "2nd"],
    tie: ["Tie", "equal", "SAME", "draw", "tie (bothbad)"],
  };
  const all = Object.entries(spellings).flatMap(([name, words]) => words.map((w) => [w, name]));
  const [criterion] = await criteriaOf(HEADER + all.map(([w], at) => `q${at},x,y,${w}\n`).join(""));
  expect(criterion.labels.map((one) => one.expectedLevel)).toEqual(all.map(([, n]) => Choice[n]));
});

test.each([
  ["q,a,b,1\nr,a,b,0\ns,a,b,0\n", /^pairs.csv:3.*is 0, a code that does not say[^\n]*$/],
  ["q,a,b,1\nr,a,b,-1\n", /is -1, a code/],
  ["q,a,b,TRUE\n", /is TRUE, a code/],
  ["q,a,b,n/a\n", /is "n\/a"; write first, second or tie/],
  ["q,a,b,first\nr,a,b,\n", /pairs.csv:3.*is empty; write first/],
  ["q,a,b,tie\n", /no label says that first or second is better/],
  ["q,a,b,first\nq,same, same ,tie\n", /pairs.csv:3.*the same answer as first and as second/],
  ["q,a,b,first\nq,a,b,tie\n", /says tie of the two answers of which line 2 says first/],
  ["q,a,b,first\nq,b,a,first\n", /line 2, which has them in the other order, says first/],
])("refuses %j", async (rows, message) => {
  expect(await refusalOf(HEADER + rows)).toMatch(message);
});

test.each([
  [{ preferences: { helpful: { ...helpful, question: "For {{who}}?" } } }, /cannot fill \{\{who/],
  [{ preferences: [helpful] }, /must give each preference under its name/],
  [{ rubrics: { helpful: {} } }, /preferences.helpful.*is also the name of a rubric/],
  [{ evaluator: { kind: "records", records: "out" } }, /need the built-in judge/],
])("refuses %j", async (keys, message) => {
  expect(await refusalOf(`${HEADER}q,a,b,first\n`, keys)).toMatch(message);
});

test("a misspelt key in a JSON row is no empty answer", async () => {
  const folder = folderOf(undefined, {
    preferences: { helpful: { ...helpful, labels: "p.jsonl" } },
  });
  const rows = [{ Second: null }, { secnd: "b" }].map((row) =>
    JSON.stringify({ input: "q", first: "a", better: 1, ...row }),
  );
  writeFiles(folder, { "p.jsonl": rows.join("\n") });
  await expect(load(folder)).rejects.toMatchObject({
    problems: [{ line: 2, message: expect.stringContaining("no key second") }],
  });
});

test("a held-out file's faults quote no pair and no question", async () => {
  const preferences = { helpful: { ...helpful, question: "For {{private}}?" } };
  const refusal = await refusalOf(`${HEADER}q,a,b,private\n`, { heldOut: true, preferences });
  expect(refusal.split("\n")).toHaveLength(2);
  expect(refusal).not.toContain("private");
});

test("a pair counts once in either order, and one file serves several preferences", async () => {
  const rows = "q,a,b,first,\nq,b,a,second,\nr,a,b,2,brief\n";
  const preferences = { helpful, brief: helpful };
  const criteria = await criteriaOf(`${HEADER.trim()},criterion\n${rows}`, { preferences });
  expect(criteria.map(({ labels }) => labels.length)).toEqual([1, 2]);
  expect(await refusalOf(`${HEADER.trim()},criterion\n${rows}`)).toMatch(/names no preference/);
});

test.each(["pairs.csv", "pairs.jsonl"])("drawn pairs come back from %s", async (labels) => {
  const folder = folderOf(undefined, { preferences: { helpful: { ...helpful, labels } } });
  expect((await load(folder, { labelsOptional: true })).evaluation.criteria[0].labels).toEqual([]);
  const pair = { input: { topic: "tea" }, first: "=z", second: "a" };
  const drawn = (caseId, row) => ({
    criterion: "helpful",
    drawnFrom: { run: "r", caseId },
    ...row,
  });
  await appendPairs(join(folder, labels), [
    drawn("c1", { ...pair, level: Choice.second }),
    drawn("c2", { ...pair, level: Choice.second }),
    drawn("c3", { first: "", second: "", level: Choice.tie }),
  ]);
  expect(readFileSync(join(folder, labels), "utf8")).toContain("tie");
  const [criterion] = (await load(folder)).evaluation.criteria;
  expect(criterion.labels.map(({ drawnFrom }) => drawnFrom.caseId)).toEqual(["c1", "c2", "c3"]);
  expect(criterion.labels[0].example).toEqual(pairExample(pair));
  const choiceOf = (changes) => labelledChoice(criterion, pairExample({ ...pair, ...changes }));
  expect(choiceOf({})).toBe(Choice.second);
  expect(choiceOf({ first: "a\r\n", second: "=z" })).toBe(Choice.first);
  expect(choiceOf({ input: "other" })).toBeUndefined();
});
