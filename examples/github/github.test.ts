import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";

/** Runs the script of a named step as GitHub does. */
function runStep(file, name, env) {
  const text = readFileSync(new URL(file, import.meta.url), "utf8");
  const [, script] = /^ +run: \|\n((?: {8,}.*\n)+)/m.exec(text.slice(text.indexOf(name)));
  execFileSync("bash", ["--norc", "-e", "-c", script], {
    env: { ...process.env, ...env },
    stdio: "pipe",
  });
}

/** Keeps the comments of pull request 7 in a file, and lists them two to a page. */
const GH = `#!/usr/bin/env node
const { readFileSync, writeFileSync } = require("node:fs");
const args = process.argv.slice(2);
const after = (flag) => args[args.indexOf(flag) + 1];
const path = args.find((word) => word.startsWith("repos/us/app/issues/"));
const comments = JSON.parse(readFileSync(process.env.COMMENTS, "utf8"));
if (args.includes("--method")) {
  const body = after("--field") === "body=@-" && readFileSync(0, "utf8");
  if (after("--method") === "PATCH") comments.find(({ id }) => path.endsWith("/comments/" + id)).body = body;
  else if (path.endsWith("/7/comments")) comments.push({ id: comments.length + 1, user: { login: "github-actions[bot]" }, body });
  writeFileSync(process.env.COMMENTS, JSON.stringify(comments));
} else {
  for (let at = 0; at < (args.includes("--paginate") ? comments.length : 1); at += 2) {
    const input = JSON.stringify(comments.slice(at, at + 2));
    process.stdout.write(require("node:child_process").execFileSync("jq", [after("--jq")], { input }));
  }
}`;

describe.runIf(spawnSync("jq", ["--version"]).status === 0)("the pull request comment", () => {
  function pullRequest() {
    const folder = tempFolder({ gh: GH, "comments.json": [] });
    const [COMMENTS, SUMMARY] = ["comments.json", "summary.md"].map((name) => join(folder, name));
    const comments = () => JSON.parse(readFileSync(COMMENTS, "utf8"));
    return {
      bodies: () => comments().map(({ body }) => body),
      add(login, body) {
        const comment = { id: comments().length + 1, user: { login }, body };
        writeFiles(folder, { "comments.json": [...comments(), comment] });
      },
      post(KEY, summary) {
        if (summary) writeFiles(folder, { "summary.md": summary });
        else rmSync(SUMMARY);
        const PATH = `${folder}:${process.env.PATH}`;
        const env = { PATH, COMMENTS, SUMMARY, KEY, NUMBER: "7", GITHUB_REPOSITORY: "us/app" };
        runStep("workflows/evaluate.yml", "Comment on the pull request", env);
      },
    };
  }
  const withoutMarker = (body) => body.replace(/^<!-- plumbline \w+ -->\n/, "").trimEnd();

  test("of each key is edited in place, and no other is touched", () => {
    const { bodies, add, post } = pullRequest();
    add("github-actions[bot]", "Coverage fell.");
    add("ada", "Why?");
    post("tone", "tone fails");
    post('refund --> "$(exit 1)"', "refund fails");
    add("github-actions[bot]", "Preview is up.");
    const text = '@notes.txt $(echo run) `echo run` %s \\n "{owner}"';
    post("tone", text);
    expect(bodies().map(withoutMarker)).toEqual([
      "Coverage fell.",
      "Why?",
      text,
      "refund fails",
      "Preview is up.",
    ]);
  });

  test("is not confused with a person's copy of it", () => {
    const first = pullRequest();
    first.post("tone", "old");
    const { bodies, add, post } = pullRequest();
    add("ada", first.bodies()[0]);
    post("tone", "new");
    expect(bodies().map(withoutMarker)).toEqual(["old", "new"]);
  });

  test("loses its PASS when a later run has no summary", () => {
    const { bodies, post } = pullRequest();
    post("tone", "PASS");
    post("tone", undefined);
    expect(bodies().map(withoutMarker)).toEqual([expect.stringMatching(/^The evaluation gave no/)]);
  });
});

test("the action adds the programs alone to PATH, and they keep the Node that installed them", () => {
  const source = tempFolder({
    "package.json": { name: "plumbline", version: "1.0.0", bin: { tib: "tib.js" } },
    "tib.js": "#!/usr/bin/env node\nconsole.log(process.execPath, process.argv[2])",
  });
  const temp = tempFolder({ "older/node": "#!/bin/sh\nexit 1" });
  const GITHUB_PATH = join(temp, "path");
  const env = { SOURCE: source, RUNNER_TEMP: join(temp, "a b"), GITHUB_PATH };
  runStep("actions/plumbline/action.yml", "Install the", { ...env, npm_config_offline: "true" });

  const added = readFileSync(GITHUB_PATH, "utf8").trim();
  const run = (...folders) =>
    execFileSync("bash", ["--norc", "-c", 'tib "x y"'], {
      env: { PATH: [...folders, process.env.PATH].join(":") },
      encoding: "utf8",
    });
  expect(run(join(temp, "older"), added)).toMatch(/node x y\n$/);
  expect(readdirSync(added)).toEqual(["tib"]);
});
