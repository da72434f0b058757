import { appendFileSync, cpSync, existsSync, rmSync, truncateSync } from "node:fs";
import { join, relative } from "node:path";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { shellAgent, workspace } from "../run.fixtures.js";
import { splitCommand } from "../split-command.js";
import { changedFiles, fingerprintOf } from "./fingerprint.js";
import { writtenNames } from "./references.js";
import { traceAgent } from "./trace.js";

const UNRELATED = { "notes.md": "", "other.py": "", "other.js": "", "run.log": "", ".env": "" };

test.each([
  [
    "node 'my agent.mjs'",
    { "my agent.mjs": 'import "./lib/a.js"', "lib/a.js": 'require("../b")', "b/index.js": "" },
  ],
  ["tsx src/main.ts", { "src/main.ts": 'export * from "./a.js"', "src/a.ts": "" }],
  ["node bot", { "bot/start.js": "" }, { "bot/package.json": '{"main": "start.js"}' }],
  ["./agent", { agent: "#!/usr/bin/env python3\nimport os, helper as h", "helper.py": "" }],
  [
    "python3 bot/main.py",
    {
      "bot/main.py": "from lib import (\n  a,\n)",
      "bot/lib/a.py": "from . import b\nimport top",
      "bot/lib/b.py": "",
      "bot/top.py": "",
    },
  ],
  [
    "python3 -m bot",
    { "src/bot/__init__.py": "", "src/bot/__main__.py": "from .a import x", "src/bot/a.py": "" },
  ],
  ["python3 -c 'from bot import main; main()'", { "bot.py": "" }],
  [
    "uv run mine",
    { "bot/cli.py": "" },
    { "pyproject.toml": '[project.scripts]\nmine = "bot.cli:main"' },
  ],
  [
    "npm run -s go",
    { "a.js": "" },
    { "package.json": { scripts: { go: "node a.js", lint: "node other.js" } } },
  ],
  ["sh -c 'cd bot && python3 a.py 2> errors.txt'", { "bot/a.py": "" }, { "errors.txt": "" }],
  [
    "sh bot/go.sh",
    { "bot/go.sh": '# other.py\nexec python3 "$(dirname "$0")/a.py"', "bot/a.py": "" },
  ],
  [
    "node --env-file=.env a.js --prompt=p.txt --out o.txt run.log",
    { "a.js": "", "p.txt": "" },
    { "o.txt": "" },
  ],
  [
    "python3 a.py",
    { "a.py": 'open("ask.md"); open("cache.json")', "ask.md": "" },
    { "cache.json": "" },
  ],
  [
    "venv/bin/tool a.py",
    { "a.py": "" },
    { "venv/pyvenv.cfg": "", "venv/bin/tool": "#!/here/python" },
  ],
  [
    "python3 bot/a.py",
    {
      "bot/a.py": 'read(HERE / "texts" / "ask.md"); os.path.join(HERE, "..", "shared", "b.txt")',
      "bot/texts/ask.md": "",
      "shared/b.txt": "",
    },
  ],
  [
    "python3 src/a.py",
    {
      "src/a.py":
        'sys.path.insert(0, str(ROOT / "lib"))\nimport paths\nread(paths.TEXTS / "ask.md")',
      "lib/paths.py": 'TEXTS = ROOT / "texts"',
      "texts/ask.md": "",
    },
    { "texts/unused.md": "" },
  ],
  ["node a.js", { "a.js": `read(\`\${here}/a.md\`, here + "/b.md")`, "a.md": "", "b.md": "" }],
  ["mine", { "tools/mine": "#!/bin/sh" }],
])("the files of %s", (command, files, others = {}) => {
  const cwd = tempFolder({ ...UNRELATED, ...files, ...others });
  const { code, named } = traceAgent(
    splitCommand(command),
    { PATH: `tools:${process.env.PATH}` },
    cwd,
  );
  expect([...code, ...named].map((path) => relative(cwd, path)).sort()).toEqual(
    Object.keys(files).sort(),
  );
});

test("line endings and a rotated key make no other agent; a script and a large file's size do", async () => {
  const scripts = { go: "node a.js model.bin" };
  const cwd = tempFolder({
    "a.js": 'f(\n"sk-made-up-0000000000001")',
    "model.bin": "",
    "package.json": { scripts },
  });
  truncateSync(join(cwd, "model.bin"), 2 ** 33);
  const print = () => fingerprintOf(traceAgent(["npm", "run", "go"], {}, cwd), [], cwd);
  const before = await print();
  writeFiles(cwd, {
    "a.js": 'f(\r\n"sk-made-up-0000000000002")',
    "package.json": { scripts, version: "2" },
  });
  expect(changedFiles(before, await print())).toEqual([]);
  writeFiles(cwd, { "package.json": { scripts: { go: `${scripts.go} --fast` } } });
  appendFileSync(join(cwd, "model.bin"), "1");
  expect(changedFiles(before, await print())).toEqual(["model.bin", "package.json#go"]);
});

test.each([
  'json.dump(seen, open("seen.json", "w"))',
  'SEEN = HERE / "seen.json"\nwith open(SEEN, mode="a") as file:',
  'self.seen = Path("state/seen.json")\nself.seen.write_text(text)',
  'await fs.writeFile(path.join(__dirname, "seen.json"), text)',
])("%s writes a file", (code) => {
  const reads = 'ASK = "ask.md"\nopen(ASK); open("rules.json", "r")\n';
  expect(new Set(writtenNames(reads + code))).toEqual(new Set(["seen.json"]));
});

describe("an edited agent", () => {
  const files = { "agent.sh": shellAgent("cat ask.txt; echo $id >> $1"), "ask.txt": "first" };
  const command = "sh agent.sh calls.txt";

  test("does not continue a run until the edit is undone, whatever the agent itself writes", async () => {
    const { run, cwd, read } = await workspace({ ...files, "calls.txt": "" });
    await run(command, { limit: 1 });
    writeFiles(cwd, { "ask.txt": "second" });
    await expect(run(command)).rejects.toThrow(/differ in "ask.txt"\n.*restore its agent/);
    writeFiles(cwd, { ...files, ...UNRELATED });
    expect(await run(command)).toMatchObject({ reused: 1, completed: 2 });
    expect(read("calls.txt")).toBe("one\ntwo\nthree\n");
  });

  test("is not an agent that writes a file anew, at first with the same text", async () => {
    const { run } = await workspace({
      "agent.sh": shellAgent("echo $id | dd of=$1; echo none"),
      "last.txt": "one\n",
    });
    expect(await run("sh agent.sh last.txt")).toMatchObject({ completed: 3 });
  });

  test("is not an agent that saves its last prompt, or adds to its answers at a later task", async () => {
    const { run, cwd } = await workspace({
      "agent.sh": shellAgent("node save.cjs $id; echo none"),
      "save.cjs": `const { appendFileSync } = require("fs"), [, , id] = process.argv;
        appendFileSync("last_prompt.txt", id);
        if (id !== "one") appendFileSync("answers.json", id);`,
      "answers.json": "one",
    });
    await run("sh agent.sh", { limit: 1 });
    writeFiles(cwd, { "answers.json": "edited" });
    await expect(run("sh agent.sh")).rejects.toThrow('differ in "answers.json"');
    writeFiles(cwd, { "answers.json": "one" });
    await run("sh agent.sh", { limit: 2 });
    expect(await run("sh agent.sh")).toMatchObject({ reused: 2, completed: 1 });
  });

  test("continues a folder that has no submission, or no account of its agent", async () => {
    const { run, cwd, at } = await workspace({ ...files, "agent.sh": "exit 1" });
    await run(command, { limit: 1 });
    writeFiles(cwd, files);
    await run(command, { limit: 1 });
    rmSync(at("out/agent.lock"));
    appendFileSync(at("agent.sh"), "#");
    expect(await run(command, { limit: 2 })).toMatchObject({ reused: 1, completed: 1 });
    appendFileSync(at("agent.sh"), "#");
    await expect(run(command)).rejects.toThrow('differ in "agent.sh"');
  });

  test("stops the run that is under way, and what was finished is kept", async () => {
    const edit = `[ $id = one ] || printf '#' | dd of=helper.sh status=none`;
    const { run, at } = await workspace({
      "agent.sh": shellAgent(`. ./helper.sh; ${edit}; echo none`),
      "helper.sh": "",
    });
    await expect(run("sh agent.sh")).rejects.toThrow(
      /"helper.sh" changed during the run.*at work on "two"/,
    );
    expect(["one", "two", "three"].map((id) => existsSync(at(`out/${id}.json`)))).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("has shards that do not merge, though another checkout's do", async () => {
    const { run, cwd, merge } = await workspace(files);
    const moved = tempFolder();
    cpSync(cwd, moved, { recursive: true });
    const shard = (output: string, index: number, cwd: string) =>
      run(`sh '${cwd}/agent.sh' calls.txt`, { output, cwd, shard: { index, count: 2 } });
    await shard("a", 1, cwd);
    await shard("b", 2, moved);
    appendFileSync(join(moved, "agent.sh"), "#");
    await shard("edited", 2, moved);
    await expect(merge("a", "edited")).rejects.toThrow('differ in "agent.sh"');
    expect(await merge("a", "b")).toMatchObject({ submissions: 3 });
    await expect(
      run(`sh '${moved}/agent.sh' calls.txt`, { output: "all", cwd: moved }),
    ).rejects.toThrow("another agent");
  });
});
