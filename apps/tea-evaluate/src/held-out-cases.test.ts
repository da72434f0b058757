import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { teaEvaluate, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { RUBRIC, withJudge } from "./run.fixtures.js";

/** Every input, expected value and answer of a held-out case holds this word. */
const WORD = "quokka";
const HELD_OUT = ["--evaluation", "evals/held-out.yaml"];

const ECHO = `#!/bin/sh
read -r text
case "$text" in *$(cat crash-on.txt)*) echo "cannot read $text" >&2; kill -9 $$;; esac
echo "$(cat verdict.txt) $text"
`;

const common = { root: "..", confinement: false, target: { command: "./echo.sh" } };

function heldOutProject(more = {}) {
  const cases = ["accepted", "declined"].map((verdict, at) => ({
    input: `${WORD} ${at}`,
    reference: `${verdict} ${WORD}`,
    expect: { id: "verdict", contains: `${verdict} ${WORD}` },
  }));
  const folder = tempFolder({
    "echo.sh": ECHO,
    "verdict.txt": "accepted",
    "crash-on.txt": "nothing",
    "evals/held-out.yaml": { ...common, heldOut: true, cases, ...more },
  });
  const project = { folder, env: {}, printed: "" };
  project.tea = async (...args) => {
    const result = await teaEvaluate(args, { cwd: folder, env: project.env });
    project.printed += result.stdout + result.stderr;
    return result;
  };
  /** All that was printed, and every report. */
  project.shown = () => {
    const runs = join(folder, "evals/runs");
    const reports = readdirSync(runs, { recursive: true })
      .filter((name) => /\.(?:html|xml|md)$/.test(name))
      .map((name) => readFileSync(join(runs, name), "utf8"));
    return [project.printed, ...reports].join("\n");
  };
  return project;
}

test("a held-out short form counts its cases, and shows nothing of them", async () => {
  const defects = [{ id: "flip", file: "verdict.txt", find: "accepted", replace: `no ${WORD}s` }];
  const project = heldOutProject({ ...RUBRIC, defects });
  await withJudge(project);
  const { folder, tea, shown } = project;
  writeFiles(folder, { "evals/labels.csv": "response,level\naccepted,1\nwho knows,0\n" });

  const first = await tea("run", ...HELD_OUT);
  expect(first.exitCode).toBe(2);
  expect(first.stdout).toContain("1 of 2 cases passed, 1 of 1 planted defect caught");
  expect(first.stdout).toContain("did not pass: case-2");
  expect(first.stdout).not.toContain("--case");
  await tea("compare", "--accept", "--force", ...HELD_OUT);
  writeFiles(folder, { "verdict.txt": "accepted?" });
  await tea("run", "--json", "--partition", "held-out", ...HELD_OUT);
  expect((await tea("compare", "--json", ...HELD_OUT)).exitCode).toBe(2);
  expect((await tea("mutate", "verdict.txt", ...HELD_OUT)).exitCode).toBe(64);
  expect((await tea("label", "--export", "sheet.csv", ...HELD_OUT)).exitCode).toBe(64);
  expect(shown()).toMatch(/<testcase name="case-2"[^>]*>\s*<failure/);
  expect(shown()).not.toContain(WORD);
});

test("nor does a crash that echoes its input", async () => {
  const cases = Array.from({ length: 60 }, (_, at) => ({ input: `${WORD} ${at}` }));
  const { folder, tea, shown } = heldOutProject({ cases, expect: [{ contains: "accepted" }] });
  writeFiles(folder, { "crash-on.txt": WORD });
  expect((await tea("run", "--concurrency", "25", ...HELD_OUT)).exitCode).toBe(12);
  expect(shown()).toContain("25 trials in a row could not run");
  await tea("status", "--json", ...HELD_OUT);
  expect(shown()).not.toContain(WORD);
});

test("a partition that a short form lacks is refused", async () => {
  const { folder, tea } = heldOutProject();
  const { stdout } = await tea("run", "--partition", "development", ...HELD_OUT);
  expect(stdout).toContain("is all held out");
  const cases = [{ input: "a", expect: { contains: "a" } }];
  writeFiles(folder, { "evals/evaluation.yaml": { ...common, cases } });
  const other = await tea("run", "--partition", "held-out", "--evaluation", "evals");
  expect([other.exitCode, other.stdout]).toEqual([10, expect.stringContaining("heldOut: true")]);
});

test("held-out cases, marked notes and the CI plan are no part of what is tested", async () => {
  const { folder, tea } = heldOutProject();
  writeFiles(folder, {
    "evals/requirements.md": "The project's own, since it lacks the mark.",
    "evals/evaluation.yaml": {
      ...common,
      target: { command: "find evals -type f" },
      cases: [{ input: "list", expect: { equals: "evals/requirements.md" } }],
    },
  });
  const tested = async () => {
    const { stdout } = await tea("run", "--json", "--evaluation", "evals");
    const manifest = readFileSync(join(JSON.parse(stdout).runDirectory, "run.json"));
    return [JSON.parse(stdout).verdict, JSON.parse(manifest).provenance.treeDigest];
  };
  const before = await tested();
  writeFiles(folder, {
    "evals/gap-report.md": "<!-- tea-evaluate -->\n# Gaps",
    "evals/ci/evaluation-ci-plan.json": {},
  });
  expect(await tested()).toEqual(["PASS", before[1]]);
});
