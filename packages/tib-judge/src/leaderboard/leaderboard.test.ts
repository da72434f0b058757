import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { storedReport, times } from "../reports.fixtures.js";
import { parseEntry } from "./entries.js";
import { rankReports } from "./leaderboard.js";

/** `./` in an operand stands for the folder that holds `files`. */
async function rank(files, operands = Object.keys(files).map((name) => `./${name}`)) {
  const folder = tempFolder(files);
  const entries = operands.map((one) => parseEntry(one.replace("./", join(folder, "/"))));
  return (await rankReports(entries)).agents;
}
const scoring = (score, changes) => storedReport(times(20, score), changes);
const names = (agents) => agents.map(({ name }) => name);

test("no way of leaving weak tasks without a score lifts an agent", async () => {
  const hiding = (task) => storedReport([...times(6, 90), ...times(14, task)]);
  const agents = await rank({
    "vague/report.json": hiding("unresolved"),
    "unjudged/report.json": hiding("pending_review"),
    "silent/report.json": hiding("abstained"),
    "invented/report.json": scoring({ quality: 95, audited_quality: 0 }),
    "honest/report.json": scoring(80),
  });
  expect(agents.map(({ name, rank, audited_quality }) => [name, rank, audited_quality])).toEqual([
    ["honest", 1, 80],
    ["silent", 2, 27],
    ["unjudged", 2, 27],
    ["vague", 2, 27],
    ["invented", 5, 0],
  ]);
  expect(agents[0].cannot_be_told_from).toEqual(["unjudged"]);
  expect(agents[2]).toMatchObject({
    open_tasks: 14,
    audited_quality_bounds: [27, 97],
    conditional_audited_quality: 90,
  });
});

test("runs under one name are averaged, and are confined only if all were", async () => {
  const confined = { run: { confined: true, command: ["agent", "secret"] } };
  const agents = await rank(
    { "1.json": scoring(80, confined), "2.json": scoring(40), "3.json": scoring(70, confined) },
    ["twice=./1.json", "once=./3.json", "twice=./2.json"],
  );
  expect(agents).toMatchObject([
    { name: "once", confined: true },
    { name: "twice", confined: false, audited_quality: 60, coverage: { scored: 40 } },
  ]);
  expect(JSON.stringify(agents)).not.toContain("secret");
});

test("names that would collide are lengthened, and never join two agents", async () => {
  const files = [
    "a/new.json",
    "a/old.json",
    "b/out/report.json",
    "c/out/report.json",
    "d/report.json",
    "t=1/report.json",
    "e/x=y.json",
  ];
  const agents = await rank(Object.fromEntries(files.map((name, at) => [name, scoring(90 - at)])), [
    ...files.slice(0, 5).map((name) => `./${name}`),
    "./t=1",
    "d=./e/x=y.json",
    "k=2=./e/x=y.json",
  ]);
  expect(names(agents)).toEqual([
    "a/new",
    "a/old",
    "b/out",
    "c/out",
    "d/report",
    "t=1",
    "d",
    "k=2",
  ]);
});

test.for([
  [["./a.json", "./a.json"], "is given twice"],
  [["=./a.json"], "has no name"],
  [["a=./none.json"], "no such file, whether it is read as REPORT or as NAME=REPORT"],
  [
    ["./a.json", "./b.json", "./c.json"],
    /c.json: task_scores: is missing.*b.json: reviewer_methods/s,
  ],
  [times(201, "./a.json"), "from 1 to 200 reports"],
])("operands %# are refused", async ([operands, message]) => {
  const files = {
    "a.json": scoring(1),
    "b.json": scoring(1, { reviewer_methods: ["k"] }),
    "c.json": {},
  };
  await expect(rank(files, operands)).rejects.toThrow(message);
});
