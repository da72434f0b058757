import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { UncommittedChangesError, WorkspaceError } from "../index.js";
import {
  CLEAN,
  command,
  commitAll,
  git,
  mutation,
  open,
  printed,
  program,
  project,
  shell,
  testBothWays,
} from "../project.fixtures.js";

const LIST = "find . -type f -o -type l | sort | xargs";

test("a mutation shows in its arm alone, and a file saved meanwhile in none", async () => {
  const loaded = project({ "rules.txt": "at or below" }, shell());
  const testbed = await open(loaded);
  writeFiles(loaded.location.root, { "rules.txt": "edited" });
  const mutated = mutation("rules.txt", "at or ", "$& ");
  const arms = [CLEAN, mutated, CLEAN, mutated];
  const expected = ["at or below", "$& below", "at or below", "$& below"];
  expect(await Promise.all(arms.map((arm) => printed(testbed, "cat rules.txt", arm)))).toEqual(
    expected,
  );
  for (const [index, arm] of arms.entries())
    expect(await printed(testbed, "cat rules.txt", arm)).toBe(expected[index]);
  expect(await testbed.readFile("rules.txt")).toBe("at or below");
});

test.each([
  ["rules.txt", "b", "`find` does not occur in rules.txt"],
  ["rules.txt", "aa", "`find` occurs 2 times in rules.txt"],
  ["evals/labels.csv", "labels", "is not among the files"],
  ["../outside", "a", "is not among the files"],
])("a mutation of %s at %s is refused before any call", async (file, find, message) => {
  const testbed = await open(project({ "rules.txt": "aaa" }, shell()));
  await expect(testbed.prepare(mutation(file, find, ""))).rejects.toMatchObject({
    problems: [{ file: "M-001.json", message: expect.stringContaining(message) }],
  });
});

test("a mutation reaches a file through a link, whatever its line ends", async () => {
  const loaded = project({ "AGENTS.md": "one\r\ntwo\r\n" }, shell());
  symlinkSync(join(loaded.location.root, "AGENTS.md"), join(loaded.location.root, "CLAUDE.md"));
  const arm = mutation("CLAUDE.md", "one\ntwo", "two\none");
  expect(await printed(await open(loaded), "cat CLAUDE.md", arm)).toBe("two\r\none");
});

test("whatever a call does to its workspace, the next finds the snapshot", async () => {
  const outside = tempFolder({ "a.txt": "not ours" });
  const testbed = await open(
    project({ "a.txt": "aaa", "sub/a.txt": "bbb", "sub/deep/c": "#!c" }, shell()),
  );
  const look = "find . | sort | xargs; cat a.txt sub/a.txt; test -x sub/deep/c && echo runs";
  const pristine = await printed(testbed, look);
  for (const damage of [
    "printf xxx > a.txt",
    "cp -p a.txt b; printf xxx > a.txt; touch -r b a.txt; rm b",
    "touch sub/deep/new; mkdir -p x/y; chmod 500 x",
    "chmod -x sub/deep/c; chmod 0 sub",
    `rm -r sub; ln -s ${outside} sub`,
    "rm a.txt; mkdir a.txt",
    'rm -r "$PWD"',
  ]) {
    await printed(testbed, damage);
    expect(await printed(testbed, look), damage).toBe(pristine);
  }
  expect(readFileSync(join(outside, "a.txt"), "utf8")).toBe("not ours");
});

testBothWays("a provisioned folder can be read but not damaged", async (confined) => {
  const loaded = project({ "lib/vendor/pkg/a.txt": "library" }, shell(), {
    provision: ["lib/vendor/"],
    confined,
  });
  const testbed = await open(loaded);
  expect(
    await printed(testbed, "cat lib/vendor/pkg/a.txt; touch lib/vendor/new; rm -rf lib/vendor/*"),
  ).toBe("library");
  expect(await printed(testbed, "ls lib/vendor; cat lib/vendor/pkg/a.txt")).toBe("pkg\nlibrary");
  await printed(testbed, "echo damaged > lib/vendor/pkg/a.txt");
  expect(readFileSync(join(loaded.location.root, "lib/vendor/pkg/a.txt"), "utf8")).toBe("library");
});

testBothWays(
  "a monorepo's own package is the workspace's, and hoisted ones are found",
  async (confined) => {
    const files = {
      "node_modules/hoisted/index.js": "exports.word = 'hoisted'",
      "app/packages/own/index.js": "exports.word = 'clean'",
      "app/node_modules/@scope/other/index.js": "",
    };
    const loaded = project(files, command(program(["node"])), { kind: "working-tree", confined });
    loaded.location.root += "/app";
    symlinkSync("../../packages/own", join(loaded.location.root, "node_modules/@scope/own"));
    const script = "console.log(require('@scope/own').word, require('hoisted').word)";
    const arm = mutation("packages/own/index.js", "clean", "mutated");
    expect(await printed(await open(loaded), script, arm)).toBe("mutated hoisted");
  },
);

test.each([true, false])(
  "the working tree leaves out what git ignores (in a repository: %s)",
  async (isRepository) => {
    const files = { ".gitignore": ".env\nout/\n", ".env": "", "out/a": "", "src/a.js": "" };
    const loaded = project(files, shell(), { kind: "working-tree" });
    if (isRepository) commitAll(loaded.location.root);
    writeFiles(loaded.location.root, { "new.js": "" });
    const testbed = await open(loaded);
    expect(await printed(testbed, LIST)).toBe("./.gitignore ./new.js ./src/a.js");
    expect(testbed.provenance).toMatchObject({ dirty: isRepository, confinement: "opt-out" });
  },
);

test("what is included is copied though git ignores it, and nothing beside it", async () => {
  const files = { ".gitignore": "out/\n*.js\n", "out/a/x": "", "out/b/y": "", "lib/z.js": "" };
  const loaded = project(files, shell(), { kind: "working-tree" });
  loaded.evaluation.workspace.include = ["out/a", "lib"];
  expect(await printed(await open(loaded), LIST)).toBe("./.gitignore ./lib/z.js ./out/a/x");
});

test("a git workspace with uncommitted changes needs a choice", async () => {
  const loaded = project({ "a.txt": "committed", ".gitignore": "ignored" }, shell(), {
    kind: "git",
  });
  const { root } = loaded.location;
  const commit = commitAll(root);
  writeFiles(root, { ignored: "", "evals/runs/1/run.json": "" });
  expect((await open(loaded)).provenance).toMatchObject({ commit, dirty: false });
  writeFiles(root, { "evals/labels.csv": "more" });
  expect((await open(loaded)).provenance).toMatchObject({ commit, dirty: true });

  writeFiles(root, { "a.txt": "edited" });
  await expect(open(loaded)).rejects.toEqual(new UncommittedChangesError(["a.txt"]));
  expect(await printed(await open(loaded, { source: "head" }), `cat a.txt; ${LIST}`)).toBe(
    "committed./.gitignore ./a.txt",
  );
  expect(await printed(await open(loaded, { source: "working-tree" }), "cat a.txt")).toBe("edited");
  expect(git(root, "diff", "--cached")).toBe("");
});

test("a git workspace holds the repository around its root", async () => {
  const loaded = project({ "shared.txt": "shared", "app/a": "" }, shell(), { kind: "git" });
  commitAll(loaded.location.root);
  writeFiles(loaded.location.root, { "elsewhere.txt": "" });
  loaded.location.root += "/app";
  expect(await printed(await open(loaded), "cat ../shared.txt")).toBe("shared");
});

test("the digest follows the files that a target gets, and nothing else", async () => {
  const digestOf = async (files) =>
    (await open(project({ "a.txt": "one", ...files }, shell()))).provenance.treeDigest;
  const plain = await digestOf({});
  expect(await digestOf({ "evals/runs/x": "" })).toBe(plain);
  expect(await digestOf({ "a.txt": "two" })).not.toBe(plain);
  expect(await digestOf({ "b.txt": "" })).not.toBe(plain);
});

test("a link out of the project, or a pipe, is refused by name", async () => {
  const TMPDIR = tempFolder();
  const linked = project({}, shell());
  symlinkSync(tempFolder(), join(linked.location.root, "out"));
  await expect(open(linked, { env: { TMPDIR } })).rejects.toThrow("out is a link out of it");
  const piped = project({}, shell());
  execFileSync("mkfifo", [join(piped.location.root, "pipe")]);
  await expect(open(piped, { env: { TMPDIR } })).rejects.toThrow(WorkspaceError);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test("a run sweeps what a killed run left, and spares a live one", async () => {
  const TMPDIR = tempFolder();
  const live = await open(project({ "a.txt": "live" }, shell()), { env: { TMPDIR } });
  writeFiles(TMPDIR, { "tea-workspaces-killed/workspace-1/a": "", "other/a": "" });
  await open(project({}, shell()), { env: { TMPDIR } });
  expect(existsSync(join(TMPDIR, "tea-workspaces-killed"))).toBe(false);
  expect(existsSync(join(TMPDIR, "other"))).toBe(true);
  expect(await printed(live, "cat a.txt")).toBe("live");
});

test("a fix's two sides run as they were, or are refused with the reason", async () => {
  const loaded = project({ "a.txt": "before" }, command(program(["./run"])), { kind: "git" });
  const { root } = loaded.location;
  const first = commitAll(root);
  writeFiles(root, { run: "#!/bin/sh\ncat a.txt" });
  const second = commitAll(root);
  writeFiles(root, { "a.txt": "after" });
  const fix = commitAll(root).slice(0, 8);
  const aside = git(root, "commit-tree", "-p", first, "-m", "Aside", "HEAD^{tree}");
  const arm = (fixCommit, side = "before") => ({
    id: side,
    source: { kind: "revision", fixCommit, side },
  });

  const testbed = await open(loaded);
  expect(await printed(testbed, "", arm(fix))).toBe("before");
  expect(await printed(testbed, "", arm(fix, "after"))).toBe("after");
  expect((await testbed.prepare(arm(first))).reason).toMatch("has no parent");
  expect((await testbed.prepare(arm(second))).reason).toMatch("./run is not an executable file");
  expect((await testbed.prepare(arm(aside))).reason).toMatch("not an ancestor of HEAD");
  await expect(testbed.prepare(arm("abcdef0"))).rejects.toThrow("names no commit");
  const copy = await open(loaded, { source: "working-tree" });
  expect((await copy.prepare(arm(fix))).reason).toMatch("not from a copy");

  const clone = tempFolder();
  git(clone, "clone", "--depth=1", `file://${root}`, ".");
  const shallow = await open({ ...loaded, location: { root: clone, folder: clone, ownPaths: [] } });
  expect((await shallow.prepare(arm(fix))).reason).toMatch("too shallow");
});
