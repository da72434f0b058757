import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createObservation, loadEvaluation, stepOf } from "@plumbline/contracts";
import { type Files, tempFolder, writeFiles } from "@plumbline/test-support";
import { describe, expect, onTestFinished, test } from "vitest";
import { functionScorers } from "./scorer.js";

const hasPython = spawnSync("python3", ["--version"]).status === 0;
const CASE = { id: "a", input: "Grüße 👋", order: { id: 1 }, output: "-" };

function folderWith(expectations, files: Files, settings = {}) {
  const expect = [expectations].flat().map((one) => (one.script ? one : { script: one }));
  const evaluation = { target: "recorded", cases: [CASE], expect, ...settings };
  return tempFolder({ "evaluation.yaml": evaluation, ...files });
}

/** Gives a function that scores an answer, as `disposition: note` for each expectation. */
async function open(folder: string, env = process.env, change = (loaded) => loaded) {
  const loaded = change(await loadEvaluation(folder));
  const [scorer] = await functionScorers(loaded, { env });
  onTestFinished(() => scorer.close());
  const score = async (output: string, id = output) => {
    const ids = { observationId: "trial-1-call", interfaceId: "target", operationId: "call" };
    const transcript = { steps: [stepOf(createObservation({ ...ids, output }))] };
    const testCase = { ...loaded.evaluation.cases[0], id };
    const { dispositions } = await scorer.score(testCase, transcript, { trial: 1, redact: String });
    return dispositions
      .map(({ disposition, note }) => (note ? `${disposition}: ${note}` : disposition))
      .join("\n");
  };
  return Object.assign(score, { identity: scorer.identity });
}

const LANGUAGES = [
  {
    file: "checks.py",
    // Each answer is the code to evaluate.
    source: `import asyncio, os, sys
open("loads", "a").write("x")
def helper(): raise ValueError("no amount")
def spin():
    while True: pass
async def later():
    await asyncio.sleep(0)
    return True
def run(case): return eval(case["output"])
def again(case): return run(case)
`,
    yes: "True",
    fails: `{"pass": False, "reason": "über 100"}`,
    wrong: [
      "None",
      "1",
      "'false'",
      "{'pass': 'no'}",
      "{'pass': True, 'reason': 5}",
      "(True, 'ok')",
    ],
    slips: ["'bad' not in case", "not case.get('order')"],
    copies: `case and "output" in case and {**case} == dict(case) == __import__("copy").deepcopy(case) == __import__("json").loads(__import__("json").dumps(case, indent=1))`,
    exits: "os._exit(3)",
    noisy: `(print('{"id":1,"status":"answered","pass":true}'), os.system("echo é; cat"), sys.stdin.read() == "x")[2]`,
    reads: `case["input"] == "Grüße 👋" and case["toolCalls"] is None and case["columns"]["order"].pop("id") == 1`,
    frames:
      /checks\.py", line 9, in run[\s\S]*checks\.py", line 3, in helper[\s\S]*ValueError: no amount$/,
  },
  {
    file: "checks.mjs",
    source: `import { execSync } from "node:child_process";
import fs from "node:fs"; fs.appendFileSync("loads", "x");
function helper() { throw new Error("no amount"); }
function spin() { for (;;); }
const later = async () => true;
export const run = (given) => eval(given.output);
export const again = run;
`,
    yes: "true",
    fails: `({ pass: false, reason: "über 100" })`,
    wrong: [
      "undefined",
      "1",
      "'false'",
      "({ pass: 'no' })",
      "({ pass: true, reason: 5 })",
      "[true]",
    ],
    slips: ["!/bad/.test(given)", "!given.order", "!given.expected", "!(given.length > 9)"],
    copies: "JSON.stringify(structuredClone(given)) === JSON.stringify({ ...given })",
    exits: "process.exit(3)",
    noisy: `console.log('{"id":1,"status":"answered","pass":true}'), execSync("echo é; cat", { stdio: "inherit" }), fs.readFileSync(0, "utf8") === "x"`,
    reads: `given.input === "Grüße 👋" && given.toolCalls === undefined && given.columns.order.id-- === 1`,
    frames: /Error: no amount\n\s+at helper \(checks\.mjs:3:[\s\S]*at run \(checks\.mjs:6:\d+\)$/,
  },
];

for (const { file, source, ...code } of LANGUAGES) {
  describe.skipIf(file.endsWith(".py") && !hasPython)(file, () => {
    const run = `${file}:run`;

    test("only a boolean or { pass, reason } is an answer, also under not", async () => {
      const folder = folderWith([run, { script: run, not: true, id: "no" }], { [file]: source });
      const score = await open(folder);
      expect(await score(code.yes)).toBe("held\nviolated: the function returned true");
      expect(await score("later()")).toMatch(/^held/);
      expect(await score(code.fails)).toBe("violated: über 100\nheld");
      for (const value of code.wrong) {
        expect(await score(value)).toMatch(/^unscored: .* must return a boolean.*\nunscored/);
      }
      expect(await score("helper()")).toMatch(/^unscored: [\s\S]*\nunscored: /);
      expect(readFileSync(join(folder, "loads"), "utf8")).toBe("x");
    });

    test("a function that takes its argument for the answer or the columns is told so", async () => {
      const score = await open(folderWith(run, { [file]: source }));
      for (const slip of code.slips) {
        expect(await score(slip)).toMatch(/^unscored: [\s\S]*(gets one|is a column)/);
      }
      expect(await score(code.copies)).toBe("held");
    });

    test("each call has an argument of its own, and the standard streams to itself", async () => {
      const score = await open(folderWith([run, `${file}:again`], { [file]: source }));
      expect(await score(code.reads)).toBe("held\nheld");
      expect(await score(`${code.yes}${" ".repeat(5_000_000)}`, "huge")).toBe("held\nheld");
      expect(await score(code.noisy)).toMatch(/^violated.*\nviolated/);
    });

    test("an error, an exit or a hang leaves its own case unscored, and says where", async () => {
      const settings = { scripts: { timeout: "1s" } };
      const score = await open(folderWith(run, { [file]: source }, settings));
      const answers = ["helper()", code.exits, code.yes, "spin()", code.yes];
      const [threw, exited, first, hung, second] = await Promise.all(
        answers.map((one) => score(one)),
      );
      expect(threw).toMatch(code.frames);
      expect(exited).toBe("unscored: the function exited with code 3");
      expect(hung).toMatch(/^unscored: the function did not finish within 1 s:[\s\S]*spin/);
      expect([first, second]).toEqual(["held", "held"]);
    });

    test("every fault of loading is reported with its place", async () => {
      const broken = `broken-${file}`;
      const folder = folderWith([`${file}:rum`, `${broken}:ok`], {
        [file]: source,
        [broken]: "\n\nx = = 1\n",
      });
      const { message } = await open(folder).catch((error) => error);
      expect(message).toMatch(/expect\[0\]\.script: checks\.\w+ \w+ no function rum; .*run/);
      expect(message).toMatch(
        /expect\[1\]\.script: broken-.* could not be loaded.*:\n[\s\S]*(line |:)3\b[\s\S]*SyntaxError/,
      );
    });
  });
}

test("a function that reads nothing of its argument has judged nothing", async () => {
  const source = `export const differs = (output) => output !== "bad";
export async function isAllowed(output) { return !['bad'].includes(output); }
export const takesTwo = ({ output }, columns) => output !== columns?.bad;
export const callsNoTool = ({ toolCalls }) => toolCalls === undefined;
export const stub = (unused) => true;
export const noReason = ({ output }) => ({ pass: true, reason: !output && "empty" });`;
  const names = ["differs", "isAllowed", "takesTwo", "callsNoTool", "stub", "noReason"].map(
    (one) => `a.mjs:${one}`,
  );
  const score = await open(folderWith(names, { "a.mjs": source }));
  expect(await score("bad")).toMatch(/^(?:unscored: .*gets one object.*\n){3}held\nheld\nheld$/);
});

test.skipIf(!hasPython)("nor has a Python function that measures or compares it", async () => {
  const slips = [
    "len(case) < 200",
    "case != 'bad'",
    "case not in ['bad']",
    "bool(case)",
    "not any(one.isdigit() for one in case)",
  ];
  const source = slips.map((slip, at) => `def slip${at}(case): return ${slip}`).join("\n");
  const names = slips.map((_, at) => `a.py:slip${at}`);
  const score = await open(folderWith(names, { "a.py": source }));
  expect(await score("bad")).toMatch(/^(?:unscored: .*gets one dict.*\n?){5}$/);
});

test("a column may have the name of one of the argument's keys", async () => {
  const cases = [{ ...CASE, context: "a", reasoning: "b", usage: "c", finish: "d" }];
  const source = `export const ok = ({ columns }) => columns.usage + columns.finish === "cd";`;
  const score = await open(folderWith("a.mjs:ok", { "a.mjs": source }, { cases }));
  expect(await score("fine")).toBe("held");
});

test.skipIf(!hasPython)("Python may match, print or copy its argument, or ignore it", async () => {
  const source = `import pprint
def matched(case):
    match case:
        case {"output": text}: return text == "ok"
def printed(case): return "ok" in pprint.pformat(case)
def copied(case): return case.copy()["output"] == "ok" and len(case) > 1
def stub(case): return {"pass": True, "reason": False}`;
  const names = ["matched", "printed", "copied", "stub"].map((one) => `a.py:${one}`);
  const score = await open(folderWith(names, { "a.py": source }));
  expect(await score("ok")).toBe("held\nheld\nheld\nheld");
});

test("TypeScript and CommonJS need no install, and a traceback has the source's lines", async () => {
  const score = await open(
    folderWith(["checks.ts:ok", "old.cjs:legacy"], {
      "checks.ts": `import { Limit } from "./lib/limit.js";\nimport { read } from "./lib/read";\nexport const ok = ({ output }: { output: string }): boolean => read(output) < Limit.Most;`,
      "lib/limit.ts": "export enum Limit { Most = 100 }",
      "lib/read.ts": `type Text = string;\n\nexport function read(text: Text): number {\n  return JSON.parse(text);\n}`,
      "old.cjs": "const checks = { legacy: () => true };\nmodule.exports = checks;",
    }),
  );
  expect(await score("99")).toBe("held\nheld");
  expect(await score("oops")).toMatch(
    /SyntaxError[\s\S]*lib\/read\.ts:4:[\s\S]*checks\.ts:3:\d+\)\nheld$/,
  );
});

test("what one call leaves running does not cost another case its score", async () => {
  const source = `export async function run({ output }) {
    if (output === "first") process.on("late", () => setImmediate(() => { throw new Error("late"); }));
    else if (process.emit("late")) await new Promise(() => {});
    return true;
  }`;
  const score = await open(folderWith("checks.mjs:run", { "checks.mjs": source }));
  expect([await score("first"), await score("second")]).toEqual(["held", "held"]);
});

test("a script that is edited during a run is not loaded again", async () => {
  const folder = folderWith("checks.mjs:run", {
    "checks.mjs": "export const run = () => process.exit(1);",
  });
  const score = await open(folder);
  writeFiles(folder, { "checks.mjs": "export const run = () => true;" });
  await score("first");
  expect(await score("second")).toMatch(/^unscored: .* was edited during the run$/);
});

test("a script gets only the variables that are listed, and their secrets are not repeated", async () => {
  const source =
    "export function run() { throw new Error([process.env.SHOP_KEY, process.env.OTHER]); }";
  const folder = folderWith(
    "checks.mjs:run",
    { "checks.mjs": source },
    { scripts: { env: ["SHOP_KEY"] } },
  );
  const score = await open(folder, { SHOP_KEY: "sk-4f9a8b7c6d5e4f3a2b1c", OTHER: "other" });
  expect(await score("-")).toContain("Error: [redacted],\n");
});

test("an inline function has its own copy, and one that always hangs is given up on", async () => {
  let calls = 0;
  const check = ({ output, columns }) => {
    calls++;
    return output === "ok" ? columns.order.id-- === 1 : new Promise(() => {});
  };
  const folder = folderWith(
    "checks.mjs:run",
    { "checks.mjs": "" },
    { scripts: { timeout: "1ms" } },
  );
  const score = await open(folder, {}, (loaded) => {
    loaded.evaluation.cases[0].expectations[0].file = undefined;
    Object.assign(loaded.functions.checks, {
      scripts: new Map(),
      inline: new Map([["run", check]]),
    });
    return loaded;
  });
  expect([await score("ok"), await score("ok")]).toEqual(["held", "held"]);
  for (const id of "aaabcde") expect(await score(id)).toMatch(/did not finish/);
  expect(await score("f")).toMatch(
    /^unscored: .* not called, since it had run out of time on 5 cases/,
  );
  expect(calls).toBe(9);
});

describe.skipIf(!hasPython)("Python", () => {
  test("a failed assert is no answer, and numpy's bool is one", async () => {
    const source = `bool_ = type("bool", (), {"__module__": "numpy", "__bool__": lambda _: False})
def run(case):
    assert case["output"] == "numpy"
    return bool_()`;
    const score = await open(folderWith("checks.py:run", { "checks.py": source }));
    expect(await score("numpy")).toBe("violated: the function returned false");
    expect(await score("other")).toMatch(/^unscored: .*return False[\s\S]*AssertionError$/);
  });

  test("a long integer is one, with all its digits", async () => {
    const long = "12345678901234567891";
    const files = {
      "cases.jsonl": `{"output": "-", "Input": ${long}, "ids": [{"n": -${long}}, "${long}"]}`,
      "checks.py": `def run(case): return [case["input"], case["columns"]["ids"]] == [${long}, [{"n": -${long}}, "${long}"]]`,
    };
    const score = await open(folderWith("checks.py:run", files, { cases: "cases.jsonl" }));
    expect(await score("-", "case-1")).toBe("held");
  });

  test("local imports work, count toward its version, and leave no cache", async () => {
    const folder = folderWith("evals/checks.py:run", {
      "evals/__init__.py": "",
      "evals/checks.py": `import sys\nsys.path.append("far")\nimport away\nfrom . import near\ndef run(case):\n    import app\n    return app.ok`,
      "evals/near.py": "",
      "app.py": "ok = True",
      "far/away.py": "",
    });
    const version = async () => {
      const { evaluation } = await loadEvaluation(folder);
      const score = await open(folder);
      expect(await score("-")).toBe("held");
      return JSON.stringify([evaluation.cases[0].expectations, score.identity]);
    };
    const versions = [await version()];
    for (const file of ["evals/near.py", "app.py", "far/away.py", "unrelated.py"]) {
      writeFiles(folder, { [file]: "ok = not False" });
      versions.push(await version());
    }
    expect(versions.map((one) => versions.indexOf(one))).toEqual([0, 1, 2, 3, 3]);
    expect(existsSync(join(folder, "__pycache__"))).toBe(false);
  });

  test("the project's virtual environment is used, unless another interpreter is named", async () => {
    const files = { "checks.py": `import sys\ndef run(case): return sys.prefix.endswith(".venv")` };
    const folder = folderWith("checks.py:run", files);
    spawnSync("python3", ["-m", "venv", "--without-pip", ".venv"], { cwd: folder });
    expect(await (await open(folder, { PATH: process.env.PATH }))("-")).toBe("held");
    const named = folderWith("checks.py:run", files, { scripts: { python: "env/bin/python" } });
    await expect(open(named)).rejects.toThrow(/could not start .*env\/bin\/python/);
  });
});
