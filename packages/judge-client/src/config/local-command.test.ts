import { tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { resolveCommand } from "./local-command.js";

/** Whether an edit of the last file changes the digests of a judge whose script is the first. */
function notices(files: Record<string, string>): boolean {
  const directory = tempFolder(files);
  const names = Object.keys(files);
  const digests = () =>
    resolveCommand("run", [`./${names[0]}`], directory, {}).scriptDigests.join();
  const before = digests();
  writeFiles(directory, { [names.at(-1)]: "edited" });
  return digests() !== before;
}

test.each([
  { "judge.mjs": 'import { rule } from "./rules.mjs";', "rules.mjs": "" },
  { "judge.cjs": "const rule = require('./lib');", "lib/index.js": "" },
  { "judge.cjs": "require('./words.json')", "words.json": "[]" },
  { "bin/judge.ts": 'await import("../rules.js");', "rules.ts": "" },
  {
    "judge.js": 'import "./a.js";',
    "a.js": 'import "./judge.js"; export * from "./b.js";',
    "b.js": "",
  },
  { judge: '#!/usr/bin/env node\nrequire(join(__dirname, "rules.js"));', "rules.js": "" },
  { "judge.py": "import json, rules as r", "rules.py": "" },
  { "judge.py": "import sys; from lib.tone import grade", "lib/tone.py": "" },
  { "judge.py": "from lib import (\n  a,\n  b,\n)", "lib/b.py": "" },
  {
    "judge.py": "import lib",
    "lib/__init__.py": "from .a import x",
    "lib/a.py": "from . import b",
    "lib/b.py": "",
  },
  { "judge.sh": '. "$(dirname "$0")/rules.sh"', "rules.sh": "" },
  { judge: "#!/bin/sh\nexec python3 $here/main.py", "main.py": "import rules", "rules.py": "" },
  { "judge.rb": "require_relative 'rules'", "rules.rb": "" },
])("what a script imports is part of the judge: %j", (files) => {
  expect(notices(files)).toBe(true);
});

test.each([
  { "judge.js": 'appendFileSync(new URL("./calls.json", import.meta.url), "")', "calls.json": "" },
  { "judge.js": '// Grades the answers of "bot.js".', "bot.js": "" },
  { "judge.py": '"""Grades the answers of bot.py."""', "bot.py": "" },
  { "judge.js": 'import "./node_modules/a/index.js";', "node_modules/a/index.js": "" },
  { "rubric.md": 'import "./bot.js"', "bot.js": "" },
])("what it only writes or speaks of is not: %j", (files) => {
  expect(notices(files)).toBe(false);
});

test("the digests are the same in any folder, and a script without imports has one", () => {
  const digestsOf = (files) =>
    resolveCommand("node", ["j.js"], tempFolder(files), {}).scriptDigests;
  const files = { "j.js": 'require("./a")', "a.js": "1" };
  expect(digestsOf(files)).toEqual(digestsOf(files));
  expect(digestsOf({ "j.js": 'require("node:fs")' })).toHaveLength(1);
});
