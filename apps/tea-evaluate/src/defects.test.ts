import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  namesOneVerdict,
  RUBRIC,
  readRunFile,
  refundProject,
  statesOf,
  withJudge,
} from "./run.fixtures.js";

const pageOf = ({ json }) => readFileSync(join(json.runDirectory, "report.html"), "utf8");

test("one wrong grade catches nothing, since each confirming trial is graded anew", async () => {
  const project = refundProject({ ...RUBRIC, cases: [{ id: "only", input: "100" }] });
  let slips = 1;
  await withJudge(project, (evidence) =>
    evidence === "declined 100" && slips-- > 0 ? 0 : namesOneVerdict(evidence),
  );
  const run = await project.tea("run");
  expect([run.exitCode, statesOf(run)["lower-limit"]]).toEqual([11, "missed"]);
  const why = "one-verdict failed 0 of 3 further trials with the defect, and 0 of 3 without it";
  expect(run.json.reasons).toEqual([expect.stringContaining(why)]);
  expect(pageOf(run)).toContain(why);
  expect(readRunFile(run, "score.json").unchanged[0].cases[0].trials).toHaveLength(1);
  expect((await project.tea("score")).json.probes).toEqual(run.json.probes);
});

test("a confirming trial that cannot run leaves the run open, and resuming goes on from it", async () => {
  const project = refundProject({ cases: [{ input: "100", expect: { contains: "accepted" } }] });
  const stop = `[ -e "$DOWN" ] && [ $(wc -l < "$CALLS") -ge 4 ] && kill -9 $$`;
  project.write({
    "refund.sh": `#!/bin/sh\n${stop}\necho call >> "$CALLS"\ngrep -q 100 limit.txt && echo accepted\ntrue`,
  });
  writeFileSync(project.env.DOWN, "");
  writeFileSync(project.env.CALLS, "");
  const { targetCalls } = (await project.tea("run", "--dry-run")).json;
  expect((await project.tea("run", "--concurrency", "1")).exitCode).toBe(12);
  expect((await project.tea("status")).json.trials).toEqual({
    done: 4,
    open: 2,
    planned: targetCalls,
  });

  rmSync(project.env.DOWN);
  const resumed = await project.tea("run", "--resume");
  expect([resumed.exitCode, statesOf(resumed)["lower-limit"]]).toEqual([0, "caught"]);
  expect(project.calls()).toHaveLength(targetCalls);
});

test("mutate names the expectation that it left out", async () => {
  const expectations = [{ id: "thanks", contains: "Thank you" }, { contains: "accepted" }];
  const project = refundProject({
    defects: [],
    cases: [{ id: "c", input: "5", expect: expectations }],
  });
  project.write({ "rules.md": "- Be kind\n" });
  const run = await project.tea("mutate", "rules.md");
  expect(run.json.leftOutExpectations).toEqual([
    { caseId: "c", expectationId: "thanks", reason: "failing" },
  ]);
  expect(pageOf(run)).toContain("Failing without any mutant, and so left out: thanks of c");
});
