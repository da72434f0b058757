import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { RUBRIC, refundProject, statesOf, withJudge } from "./run.fixtures.js";

test("the first variant takes the defects and the baseline, and the page shows all as text", async () => {
  const variants = { current: {}, rude: { command: ["echo", "<img src=x> accepted"] } };
  const project = refundProject({ variants });
  expect((await project.tea("run", "--dry-run")).json.targetCalls).toBeGreaterThanOrEqual(9);
  const run = await project.tea("run");
  expect([run.exitCode, statesOf(run)["lower-limit"]]).toEqual([0, "caught"]);
  expect(run.stderr).toMatch(/rude +66\.7% +-33\.3 /);
  expect(run.stderr).toContain("On pass rate, rude shows no clear difference from current.");

  const page = readFileSync(join(run.json.runDirectory, "report.html"), "utf8");
  const answers = page.slice(page.lastIndexOf("Answers side by side"));
  expect(answers.match(/<b>(c\d+)<\/b>/)[1]).toBe("c500");
  expect(answers).toContain("&lt;img src=x&gt; accepted");
  expect((await project.tea("compare", "--accept")).exitCode).toBe(0);
  expect((await project.tea("run", "--until-decided", "--margin", "5%")).json.probes).toHaveLength(
    1,
  );
  expect((await project.tea("compare", "--accept", "--force")).exitCode).toBe(10);
});

test("a sheet of collected outputs names no variant, and its labels correct the run", async () => {
  const rows = Array.from(
    { length: 24 },
    (_, n) => `q${n},accepted ${n},accepted ${n} or declined`,
  );
  const cwd = tempFolder({
    "cases.csv": `input,a,b\n${rows.join("\n")}\n`,
    "labels.csv": "response,level\naccepted,1\nwho knows,0\n",
    "evaluation.yaml": {
      ...RUBRIC,
      cases: "cases.csv",
      variants: { plain: { column: "a" }, hedging: { column: "b" } },
      judge: { minimumAgreement: 0, everyLevel: false },
    },
  });
  const { env } = await withJudge({ env: {} }, (text) => Number(text.includes("accepted")));
  const tea = async (...args) =>
    JSON.parse((await teaEvaluate([...args, "--json"], { cwd, env })).stdout);
  const sheet = join(tempFolder(), "sheet.jsonl");
  expect(await tea("label", "--collect", "--export", sheet)).toMatchObject({ exported: 48 });
  const text = readFileSync(sheet, "utf8");
  expect(text).not.toMatch(/plain|hedging/);
  const items = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const filled = items.map((one) => ({ ...one, level: Number(!one.response.includes("or")) }));
  writeFileSync(sheet, filled.map((one) => JSON.stringify(one)).join("\n"));
  await tea("label", "--import", sheet);
  const { difference } = (await tea("run")).variants[1];
  expect(difference).toMatchObject({ estimate: -1, result: "worse", basis: "corrected" });
});
