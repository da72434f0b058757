import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "@plumbline/io";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { RUBRIC, refundProject, withJudge } from "./run.fixtures.js";

const rubricWith = (more) => ({ "one-verdict": { ...RUBRIC.rubrics["one-verdict"], ...more } });

test("a sheet shows the filled rubric, and its labels overrule the judge in the next run", async () => {
  const project = refundProject({
    ...RUBRIC,
    target: "recorded",
    defects: [],
    cases: [
      { id: "fair", input: { amount: 5 }, level: "gold", output: "accepted" },
      { id: "unfair", input: { amount: 9 }, level: "basic", output: "accepted" },
    ],
    rubrics: rubricWith({ question: "Is it right for a {{level}} customer?" }),
    judge: { minimumAgreement: 0.8 },
  });
  const written = ["declined,1", "declined now,1", "hm,0", "maybe,0"].map((row) => `${row},gold`);
  project.write({ "labels.csv": ["response,level,case.level", ...written].join("\r\n") });
  const judge = await withJudge(project);
  expect((await project.tea("run")).exitCode).toBe(0);

  const sheet = join(tempFolder(), "sheet.csv");
  await project.tea("label", "--export", sheet);
  const { rows } = await readTable(sheet, { required: ["item", "question"] });
  const filled = rows.map(({ cells }) => {
    const isFair = cells.get("question") === "Is it right for a gold customer?";
    return `${cells.get("item")},${Number(isFair)}`;
  });
  writeFileSync(sheet, ["item,level", ...filled].join("\n"));
  expect((await project.tea("label", "--import", sheet)).json.added).toBe(2);

  const { length } = judge.requests;
  const { exitCode, stderr } = await project.tea("run");
  expect(exitCode).toBe(2);
  expect(stderr.replace(/\s+/g, " ")).toMatch(
    /unfair.*decided by the label at labels.csv:[67], which overrules the judge's level 1/,
  );
  // A drawn label is the very request of its trial, so its answer is stored already.
  expect(judge.requests).toHaveLength(length);
});

test("mutate heeds a label, and stops at a judge that has changed", async () => {
  const project = refundProject({
    ...RUBRIC,
    target: { command: "cat reply.md" },
    cases: [{ input: "5" }],
    defects: [],
    judge: { minimumAgreement: 0.8 },
  });
  const labels = readFileSync(join(project.folder, "labels.csv"), "utf8").replaceAll("\n", ",\n");
  project.write({
    "reply.md": "Your refund is accepted.\n\nWe pay it this week.\n",
    "labels.csv": `${labels.replace("level,", "level,input")}Your refund is accepted.,0,5\n`,
  });
  let isLenient = false;
  await withJudge(project, (evidence) => Number(isLenient || /^\w+ed$|is accepted/.test(evidence)));
  const { json } = await project.tea("mutate", "reply.md");
  // The judge passes the reply without its last line; only the label fails it.
  expect(json.mutants.at(-1)).toMatchObject({ line: 3, operator: "drop", status: "killed" });

  isLenient = true;
  project.edit({ cases: [{ input: "6" }] });
  const { exitCode, stderr } = await project.tea("mutate", "reply.md");
  expect(exitCode).toBe(11);
  expect(stderr).toContain("the judge has changed");
});

test("an interrupted collection goes on without calling the target again", async () => {
  const project = refundProject({ ...RUBRIC, defects: [] });
  const sheet = join(tempFolder(), "sheet.csv");
  const flags = ["label", "--collect", "--export", sheet];
  writeFileSync(project.env.HOLD, "");
  const collecting = project.start(...flags);
  const progress = () => [project.calls().length, judgedTrials(project)];
  await expect.poll(progress).toEqual([3, 2]);
  collecting.child.kill("SIGINT");
  await collecting;

  rmSync(project.env.HOLD);
  expect((await project.tea(...flags)).json.exported).toBe(3);
  expect(project.calls().sort()).toEqual(["100", "100", "5", "500"]);
});

function judgedTrials({ folder }) {
  const runs = join(folder, "runs");
  const log = readdirSync(runs, { recursive: true }).find((name) => name.endsWith("trials.jsonl"));
  return readFileSync(join(runs, log), "utf8").split('"judged"').length - 1;
}
