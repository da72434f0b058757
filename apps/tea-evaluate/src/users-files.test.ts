import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { acceptBaseline, readBaseline, readScoredRun } from "@plumbline/runs";
import { repositoryRoot } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { RUBRIC, refundProject, withJudge } from "./run.fixtures.js";
import { contentsOf, recordedProject } from "./state.fixtures.js";

const seenByGit = ({ folder }) =>
  execFileSync("sh", ["-c", "git init -q && git ls-files -o --exclude-standard runs"], {
    cwd: folder,
    encoding: "utf8",
  })
    .split("\n")
    .filter(Boolean);

describe("baseline/", () => {
  test("is refused, untouched, where it is the user's", async () => {
    const project = recordedProject();
    await project.tea("run");
    const run = await readScoredRun(project.folder);
    for (const files of [
      { "baseline/baseline.json": '{"auc":0.7}', "baseline/fit.py": "fit()" },
      { "baseline/baseline.json": '{"schemaVersion":1,"auc":0.7}' },
      { "baseline/run.json": '{"epochs":3}', "baseline/score.json": "0.7" },
      { baseline: "0.7" },
    ]) {
      project.write(files);
      const before = contentsOf(project.folder);
      const accepting = acceptBaseline(project.folder, run, { force: true });
      await expect(accepting).rejects.toThrow("holds other files than a baseline's");
      expect(contentsOf(project.folder)).toEqual(before);
      rmSync(join(project.folder, "baseline"), { recursive: true });
    }
  });

  test("keeps what the user added to ours, or to the original tool's", async () => {
    const index = {
      schemaVersion: 1,
      acceptedRun: "20260101T000000000Z-00000000",
      evalQualityVersion: "10.1.3",
      files: { "trials/P-001.json": "sha256:0", "../cases.jsonl": "sha256:0" },
    };
    const project = recordedProject(["yes"], {
      "baseline/baseline.json": index,
      "baseline/trials/P-001.json": "{}",
      "baseline/README.md": "mine",
    });
    await project.tea("run");
    const accept = async () => acceptBaseline(project.folder, await readScoredRun(project.folder));
    await accept();
    expect(contentsOf(join(project.folder, "baseline"))).not.toHaveProperty(["baseline.json"]);
    const mine = { "baseline.json": "{}", "mutation.json": "{}", ".gitattributes": "* binary" };
    for (const [name, content] of Object.entries(mine))
      project.write({ [`baseline/${name}`]: content });
    await accept();

    const contents = contentsOf(join(project.folder, "baseline"));
    expect(contents).toMatchObject({ ...mine, "README.md": "mine" });
    expect(contents).not.toHaveProperty(["trials/P-001.json"]);
    expect(project.read("cases.jsonl")).toContain("yes");
    expect((await readBaseline(project.folder)).score.verdict).toBe("PASS");
  });
});

describe("runs/", () => {
  const theirs = { "runs/Jan01_train/events.out": "loss", "runs/answers.jsonl": '{"q":1}\n' };

  test("hides from git only what is ours, also after a release that hid all", async () => {
    const project = recordedProject(["yes"], theirs);
    const { json } = await project.tea("run");
    await project.tea("compare", "--accept");
    expect(seenByGit(project)).toEqual(Object.keys(theirs));

    project.write({ "runs/.gitignore": "*\n" });
    rmSync(join(json.runDirectory, ".gitignore"));
    await project.tea("run");
    expect(seenByGit(project)).toEqual(Object.keys(theirs));
  });

  test("keeps the user's own .gitignore", async () => {
    const project = recordedProject(["yes"], { "runs/.gitignore": "*.ckpt\n" });
    await project.tea("run");
    expect(project.read("runs/.gitignore")).toBe("*.ckpt\n");
    expect(seenByGit(project)).toEqual(["runs/.gitignore"]);
  });

  test.each([[[]], [["--fresh"]]])("never adds to the user's answers.jsonl %j", async (flags) => {
    const project = refundProject({ ...RUBRIC, defects: [] });
    const judge = await withJudge(project);
    project.write(theirs);
    const { exitCode, stderr } = await project.tea("run", ...flags);
    expect(exitCode).not.toBe(0);
    expect(stderr.replace(/\s+/g, " ")).toContain("is a file of your own");
    expect(judge.requests).toEqual([]);
    expect(contentsOf(project.folder)).toMatchObject(theirs);
  });
});

test("--report-dir replaces earlier reports, and no other file", async () => {
  const project = recordedProject();
  const run = () => project.tea("run", "--report-dir", "out");
  expect((await run()).exitCode).toBe(0);
  expect((await run()).exitCode).toBe(0);
  for (const name of ["summary.md", "report.html", "junit.xml"]) {
    rmSync(join(project.folder, "out"), { recursive: true });
    project.write({ [`out/${name}`]: "## Mine" });
    expect(await run()).toMatchObject({ exitCode: 64, stderr: expect.stringContaining(name) });
    expect(contentsOf(join(project.folder, "out"))).toEqual({ [name]: "## Mine" });
  }
});

describe.runIf(process.platform === "linux")("where nothing can be written", () => {
  const program = (name) => [process.execPath, join(repositoryRoot, `apps/${name}/dist/main.js`)];
  async function start([command, ...args], cwd, stdout = "pipe") {
    const child = spawn(command, args, { cwd, stdio: ["ignore", stdout, "pipe"] });
    const read = [child.stdout, child.stderr].map((stream) => (stream ? text(stream) : ""));
    const [[exitCode], ...texts] = await Promise.all([once(child, "close"), ...read]);
    return { exitCode, text: texts.join("").trim() };
  }

  test("compare works, and other commands say why they cannot", async () => {
    const { folder, tea } = recordedProject();
    await tea("run");
    await tea("compare", "--accept");
    // File modes would not bind root.
    const mounts = ["--dev-bind", "/", "/", "--ro-bind", folder, folder, "--chdir", folder];
    const readOnly = (name, ...args) => start(["bwrap", ...mounts, ...program(name), ...args]);
    const sample = join(repositoryRoot, "apps/tib/stored/v1");
    const inputs = ["--data", `${sample}/data`, "--submissions", `${sample}/submissions`];

    expect(await readOnly("tea-evaluate", "compare")).toMatchObject({ exitCode: 0 });
    const why = expect.stringMatching(/ cannot be written: read-only file system \(EROFS\)[^\n]*$/);
    for (const args of [["run"], ["compare", "--accept"]])
      expect(await readOnly("tea-evaluate", ...args)).toEqual({ exitCode: 12, text: why });
    expect(await readOnly("tib", "evaluate", ...inputs, "--output", "out/report.json")).toEqual({
      exitCode: 1,
      text: why,
    });
  });

  test("a full stdout is said once, and turns only a success into a failure", async () => {
    const project = recordedProject();
    const full = (name, ...args) =>
      start([...program(name), ...args], project.folder, openSync("/dev/full", "w"));
    const passing = await full("tea-evaluate", "run", "--json");
    expect(passing.exitCode).toBe(12);
    expect(passing.text.match(/stdout cannot be written: ENOSPC/g)).toHaveLength(1);
    expect(passing.text).toContain("(exit 12, ");
    project.answer(["no"]);
    expect(await full("tea-evaluate", "run")).toMatchObject({ exitCode: 2 });
    expect(await full("tib", "--help")).toEqual({
      exitCode: 1,
      text: expect.stringMatching(/^tib: stdout cannot be written: [^\n]*$/),
    });
  });
});
