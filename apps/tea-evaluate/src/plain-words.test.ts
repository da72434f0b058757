import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loopbackServer, teaEvaluate, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { RUBRIC, refundProject, withJudge } from "./run.fixtures.js";

const PRIVATE_WORDS =
  /.{0,60}\b(response-status|clean|strength|probes?|oracles?|arms?|controls?|setbacks?|incomparable|false-positive|expect-\d+)\b.{0,60}/gi;

const oneLine = (text) => text.replace(/\s+/g, " ");

/** All that a person reads of one command: the terminal, and the text of each report. */
async function shown(args, { folder: cwd, env }, exitCode) {
  const reports = tempFolder();
  const hasFiles = !["check", "compare", "status"].includes(args[0]);
  const result = await teaEvaluate(hasFiles ? [...args, "--report-dir", reports] : args, {
    cwd,
    env,
  });
  expect(result.exitCode, result.stdout + result.stderr).toBe(exitCode);
  const read = (name) =>
    existsSync(join(reports, name)) ? readFileSync(join(reports, name), "utf8") : "";
  const page = read("report.html").replace(/<(style|script)>.*?<\/\1>|<[^>]*>/gs, " ");
  const texts = [result.stdout + result.stderr, page, read("summary.md"), read("junit.xml")];
  const [terminal, ...files] = texts.map((text) => oneLine(text).replace(/&#34;|&quot;/g, '"'));
  expect([terminal, ...files].join("\n").match(PRIVATE_WORDS)).toBeNull();
  return { terminal, all: hasFiles ? [terminal, ...files] : [terminal] };
}

test("a judged command with planted defects is never described in private words", async () => {
  const defects = [
    { file: "limit.txt", find: "100", replace: "99" },
    { file: "limit.txt", find: "100", replace: "101" },
  ];
  const project = refundProject({ ...RUBRIC, defects });
  const checks = [{ kind: "evaluate", id: "twin-run", placement: { tier: "release" } }];
  project.write({ "rules.md": "Never guess.\n", "ci/evaluation-ci-plan.json": { checks } });
  await withJudge(project);
  await shown(["check"], project, 0);
  await shown(["run"], project, 11);
  await shown(["compare", "--accept"], project, 0);

  project.edit({ ...RUBRIC, defects: [] });
  project.write({ "limit.txt": "99" });
  await shown(["ci", "--tier", "release"], project, 11);
  for (const text of (await shown(["mutate", "rules.md"], project, 0)).all.slice(0, 3))
    expect(text).toMatch(/left out: +\\?`?contains: "accepted"\\?`? +of c100/);
  project.env.DOWN = project.folder;
  await shown(["run"], project, 12);
});

test("a failure speaks of the user's expectation, and a service's error of the service", async () => {
  const url = await loopbackServer((request, response) =>
    request.url.endsWith("gone")
      ? response.writeHead(404).end("No such order")
      : response.end("No."),
  );
  const evaluation = {
    target: { http: { url: `${url}/?q={{input}}` } },
    cases: ["rude", "gone"].map((id) => ({ id, input: id })),
    expect: [{ id: "apologises", contains: "sorry" }],
  };
  const { all } = await shown(
    ["run"],
    { folder: tempFolder({ "evaluation.yaml": evaluation }) },
    2,
  );
  for (const text of all) {
    expect(text).toContain('rude, apologises: expected the answer to contain "sorry"');
    expect(text).toMatch(/gone: The service answered 404 .*No such order/);
  }
});

test("28 of 60 is one percentage, and six worse cases are six, wherever they are shown", async () => {
  const passing = (count) =>
    Array.from({ length: 60 }, (_, n) => `c${n},${n < count ? "accepted" : "over the limit"}`);
  const casesFile = (count) => ({ "cases.csv": ["id,output", ...passing(count)].join("\n") });
  const folder = tempFolder({
    "evaluation.yaml": {
      target: "recorded",
      minimumPassRate: 0.5,
      cases: "cases.csv",
      expect: [{ contains: "accepted" }, { contains: "limit", not: true }],
    },
    ...casesFile(34),
  });
  await teaEvaluate(["run"], { cwd: folder });
  await teaEvaluate(["compare", "--accept"], { cwd: folder });
  writeFiles(folder, casesFile(28));
  const run = await shown(["run"], { folder }, 2);
  const comparison = await shown(["compare"], { folder }, 2);
  for (const text of [...run.all, comparison.terminal]) {
    expect(new Set(text.match(/46\.\d%/g))).toEqual(new Set(["46.7%"]));
    expect(text).not.toMatch(/\b12 regressions/);
  }
  for (const text of [...run.all.slice(0, 3), comparison.terminal])
    expect(text).toContain("6 cases got worse");
  expect(comparison.terminal).toMatch(/c32: .* and 1 more tea-evaluate compare: compared, 6 cases/);
});

test("a judge's agreement is one percentage, in its figures and at its gate", async () => {
  const labels = Array.from({ length: 15 }, (_, n) => `answer ${n},${Number(n < 7)}`);
  const project = refundProject(RUBRIC);
  project.write({ "labels.csv": ["response,level", ...labels].join("\n") });
  await withJudge(project, () => 1);
  for (const text of (await shown(["calibrate"], project, 11)).all) {
    expect(text).toContain("agreement 46.7% is below the minimum of 90%");
    expect(text).not.toMatch(/46\.6|0\.466/);
  }
});
