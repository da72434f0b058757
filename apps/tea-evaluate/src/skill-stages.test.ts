import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { loadCiPlan, loadEvaluation } from "@plumbline/contracts";
import { repositoryRoot, teaEvaluate, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { statesOf, withJudge } from "./run.fixtures.js";

const SKILL = join(repositoryRoot, "apps/tea-evaluate/skills/bmad-tea-evaluate");
const FOLDER = "evals/refund-review";
const HELD_OUT = `${FOLDER}/held-out.yaml`;

const read = (...path) => readFileSync(join(...path), "utf8");
const REFERENCES = readdirSync(join(SKILL, "references")).map((name) => `references/${name}`);
const TEXT = ["SKILL.md", ...REFERENCES].map((page) => read(SKILL, page)).join("\n");
const COMMANDS = new Set(TEXT.match(/(?<=(?:^|`)tea-evaluate )[^`\n]+/gm));

const examples = (page, language) =>
  read(SKILL, `references/${page}.md`).match(
    new RegExp(`(?<=\`\`\`${language}\\n)[^\`]*(?:\`[^\`]+)*`, "g"),
  );

function refundProject() {
  const folder = tempFolder();
  for (const part of ["bin", "rules", "package.json"])
    cpSync(join(repositoryRoot, "examples/refund", part), join(folder, part), { recursive: true });
  return folder;
}

/** The files of stages 1 to 4, as the pages show them. */
function writtenFiles() {
  const [evaluation, heldOutLines] = examples("short-form", "yaml");
  const [cases, heldOutCases] = examples("cases", "csv");
  const common = evaluation.replace(/^defects:.*/ms, "").replace(/^cases:.*/m, "");
  return {
    "requirements.md": examples("intake", "markdown")[0],
    "EVALUATOR.md": examples("evaluators", "markdown")[0],
    "cases.csv": cases,
    "held-out.csv": heldOutCases,
    "evaluation.yaml": `${evaluation}confinement: false\n`,
    "held-out.yaml": `${heldOutLines}${common}confinement: false\n`,
  };
}

test("the skill has the Agent Skills front matter, and its links lead somewhere", () => {
  const text = read(SKILL, "SKILL.md");
  expect(text).toMatch(/^---\nname: bmad-tea-evaluate\ndescription: [^:\n]{1,1024}\n/);
  expect([...new Set(text.match(/(?<=\]\()[^#)]+/g))].sort()).toEqual(REFERENCES);
  for (const [, page, anchor] of TEXT.matchAll(/\]\((?:references\/)?([\w-]+\.md)(#.+?)?\)/g)) {
    const headings = read(SKILL, "references", page).match(/(?<=^#+ ).+/gm);
    const anchors = headings.map(
      (one) =>
        `#${one
          .toLowerCase()
          .replace(/[^\w ]/g, "")
          .replaceAll(" ", "-")}`,
    );
    expect([undefined, ...anchors]).toContain(anchor);
  }
});

test("every flag that it names exists", async () => {
  const names = new Set([...COMMANDS].map((command) => command.split(" ")[0]));
  const helps = await Promise.all([...names].map((name) => teaEvaluate([name, "--help"])));
  const known = helps.flatMap(({ stdout }) => stdout.match(/--[a-z-]+/g));
  const named = TEXT.replace(/`npm exec.+?`/, "").match(/(?<=[ `])--[a-z][a-z-]*/g);
  expect(named.filter((flag) => !known.includes(flag))).toEqual([]);
});

test("its other evaluators and its gates load", async () => {
  const folder = join(refundProject(), FOLDER);
  const files = writtenFiles();
  for (const evaluator of examples("evaluators", "yaml")) {
    writeFiles(folder, {
      ...files,
      "evaluation.yaml": files["evaluation.yaml"] + evaluator,
      "evaluator/grade.py": "#!/bin/sh\n",
      "evaluator/mapping.json": {
        keys: { one: { rubricId: "one-verdict", criterionId: "one-verdict" } },
      },
      "ci/evaluation-ci-plan.json": examples("ci", "json")[1],
    });
    await loadEvaluation(folder, { labelsOptional: true });
  }
  expect((await loadCiPlan(folder)).checks.map(({ kind }) => kind)).toEqual(["gate", "gate"]);
});

test("its stages take a target with a real fault to a measured fix and a CI plan", async () => {
  const project = { folder: refundProject(), env: {} };
  const { folder: cwd, env } = project;
  await withJudge(project);
  const policy = read(cwd, "rules/policy.md");
  writeFiles(cwd, { "rules/policy.md": policy.replace("at or below", "below") });
  const write = (files) => writeFiles(join(cwd, FOLDER), files);

  const left = new Set(COMMANDS);
  async function execute(command, exitCode = 0) {
    expect(COMMANDS).toContain(command);
    left.delete(command);
    const words = command.match(/(?<=")\w[^"]+|[^\s"]+/g);
    const result = await teaEvaluate([...words, "--json"], { cwd, env });
    expect(result.exitCode, `${command}\n${result.stdout}${result.stderr}`).toBe(exitCode);
    return { json: JSON.parse(result.stdout) };
  }
  const tea = (command, exitCode) => execute(`${command} --evaluation ${FOLDER}`, exitCode);
  const heldOut = (command, exitCode) => execute(`${command} --evaluation ${HELD_OUT}`, exitCode);

  await tea('init command "node bin/refund.js"');
  write(writtenFiles());
  const { problems } = (await tea("check", 10)).json;
  expect(problems.map(({ rule }) => rule)).toEqual(["labels"]);

  await tea("label --collect --export sample.csv");
  writeFiles(cwd, { "sample.csv": read(cwd, "sample.csv").replace(/,(?=\r?$)/gm, ",1") });
  expect((await tea("label --import sample.csv")).json.added).toBe(3);
  rmSync(join(cwd, "sample.csv"));
  const labels = read(cwd, FOLDER, "labels.csv");
  const row = { response: "Ask a manager.", level: 0 };
  const columns = /^.*/.exec(labels)[0].trim().split(",");
  write({ "labels.csv": `${labels}${columns.map((name) => row[name] ?? "").join(",")}\n` });
  await tea("calibrate");

  expect(statesOf(await tea("run", 2))).toEqual({
    clean: "false-positive",
    "higher-limit": "caught",
  });
  await heldOut("run", 2);
  const [authoring, disposition] = examples("gaps", "json");
  write({ "target-findings.json": authoring });
  expect((await tea("check --ready", 10)).json.problems).toEqual([
    expect.objectContaining({ message: expect.stringContaining("undecided") }),
  ]);
  const outcomes = async (of) => (await of("target-findings --outcomes")).json;
  const [first, heldOutFirst] = await Promise.all([tea, heldOut].map(outcomes));

  writeFiles(cwd, { "rules/policy.md": policy });
  await tea("run");
  await heldOut("run");
  const [second, heldOutSecond] = await Promise.all([tea, heldOut].map(outcomes));
  const findings = (evaluationId, { candidates: [candidate] }, disposition) => {
    const file = JSON.parse(authoring);
    return {
      ...file,
      evaluationId,
      findings: [{ ...file.findings[0], ...candidate, disposition }],
    };
  };
  const measured = (before, after) =>
    JSON.parse(disposition.replaceAll("FIRST-RUN", before.run).replaceAll("SECOND-RUN", after.run));
  const heldOutFix = measured(heldOutFirst, heldOutSecond);
  heldOutFix.measurement.partitions[0].partition = heldOutFirst.partition;
  heldOutFix.measurement.probes = [
    {
      probe: "clean",
      before: heldOutFirst.outcomes[0].outcome,
      after: heldOutSecond.outcomes[0].outcome,
    },
  ];
  write({
    "target-findings.json": findings("evaluation", first, measured(first, second)),
    "held-out.target-findings.json": findings("held-out", heldOutFirst, heldOutFix),
  });
  for (const of of [tea, heldOut]) expect((await of("check --ready")).json.warnings).toEqual([]);

  await tea("compare --accept");
  write({
    "gap-report.md": examples("gaps", "markdown")[0],
    "ci/evaluation-ci-plan.json": examples("ci", "json")[0],
  });
  for (const tier of ["pr", "scheduled"]) {
    const { checks } = (await tea(`ci --tier ${tier}`)).json;
    expect(checks.map(({ warnings }) => warnings)).toEqual([[], []]);
  }
  // What remains needs only a proven evaluation.
  for (const command of left) await execute(command);
}, 240_000);
