// biome-ignore-all lint/suspicious/noTemplateCurlyInString: it is what the user writes
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { probeConfinement } from "@plumbline/targets";
import { loopbackServer, teaEvaluate, tempFolder, writeFiles } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { RUBRIC, refundProject, withJudge } from "./run.fixtures.js";

const KEY = "made-up-key-0123456789";
const canConfine = (await probeConfinement(process.env)).available;

function project(target, files, expectations = [{ equals: "ok" }], more = {}) {
  const cases = [{ input: "hi", expect: expectations }];
  return tempFolder({
    "evaluation.yaml": { target, confinement: "auto", cases, ...more },
    ...files,
  });
}

async function run(cwd, env = {}, args = ["run"]) {
  const { exitCode, stdout, stderr } = await teaEvaluate(args, { cwd, env });
  return { exitCode, said: (stdout + stderr).replace(/\s+/g, " ") };
}

const ending = (exitCode, words) => ({ exitCode, said: expect.stringContaining(words) });

const storedIn = (cwd) =>
  readdirSync(join(cwd, "runs"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"))
    .join("\n");

describe("envFile", () => {
  const target = { command: "node agent.cjs", envFile: "settings" };
  const printing = (names) =>
    `console.log(${JSON.stringify(names)}.map((name) => process.env[name] ?? "unset").join("|"))`;

  test("is read as people save it, and yields only to a variable that env lists", async () => {
    const lines = ["\uFEFFA=1 # one", "  # B=0", "", 'export B = "two', 'C=lines"', "D=", "E='#5'"];
    const files = {
      settings: [...lines, "LISTED=file", "UNSET=file", "PATH=$PATH:bin"].join("\r\n"),
      "agent.cjs": printing(["A", "B", "C", "D", "E", "LISTED", "UNSET"]),
    };
    const cwd = project({ ...target, env: ["LISTED", "UNSET"] }, files, [
      { equals: "1|two\nC=lines|unset||#5|host|file" },
    ]);
    expect(await run(cwd, { A: "host", LISTED: "host" })).toEqual(ending(0, "PASS"));
  });

  test.each([
    ["A=1\n\nSHOP_KEY: hunter\nB=2", "settings:3"],
    ['A=1\nSHOP_KEY="hunter\nB=2', "settings:2"],
    [undefined, "settings does not exist"],
  ])("that holds %j is refused", async (settings, words) => {
    const result = await run(project(target, { "agent.cjs": "", ...(settings && { settings }) }));
    expect(result).toEqual(ending(10, words));
    expect(result.said).not.toContain("hunter");
  });

  test("keeps itself and the judge's key from the target, and says what it did not expand", async () => {
    const files = {
      settings: `JUDGE_API_KEY=${KEY}\nCOPY=${KEY}\nURL=\${HOST}/v1`,
      "agent.cjs": `${printing(["JUDGE_API_KEY", "COPY", "URL"])}; console.log(require("fs").existsSync("settings"))`,
    };
    const result = await run(project(target, files, [{ equals: "unset|unset|${HOST}/v1\nfalse" }]));
    expect(result).toEqual(ending(0, "COPY in settings holds the judge's key"));
    expect(result.said).toContain("URL in settings names another variable");
  });

  test("fills a service's header", async () => {
    const url = await loopbackServer(({ headers }, response) =>
      response.end(headers.authorization === `Bearer ${KEY}` ? "ok" : "who?"),
    );
    const http = { url, headers: { Authorization: "Bearer ${SHOP}" } };
    const cwd = project({ http, envFile: "settings" }, { settings: `SHOP=${KEY}` });
    expect(await run(cwd)).toEqual(ending(0, "PASS"));
  });

  test("has its secrets hidden in tool calls, context and messages, also from the judge", async () => {
    const agent = `const key = process.env.SHOP_KEY;
      const call = { id: "1", type: "function", function: { name: "pay", arguments: JSON.stringify({ key, [key]: 1 }) } };
      const history = [{ role: "assistant", tool_calls: [call] }, { role: "tool", tool_call_id: "1", content: "used " + key }];
      console.log(JSON.stringify({ reply: "accepted", calls: [call], documents: ["found " + key], history }));`;
    const read = { output: "reply", toolCalls: "calls", context: "documents", messages: "history" };
    const details = {
      toolCalls: [],
      context: ["none"],
      messages: [{ role: "user", content: "?" }],
    };
    const labels = ["accepted", "declined", "accepted or declined", "who knows"].map(
      (response, at) => ({ response, level: Number(at < 2), ...details }),
    );
    const rubric = { ...RUBRIC.rubrics["one-verdict"], show: Object.keys(details), labels };
    const cwd = project(
      { ...target, read },
      { settings: `SHOP_KEY=${KEY}`, "agent.cjs": agent },
      [{ calls: { name: "pay", arguments: { key: "another" } } }, ...RUBRIC.expect],
      { rubrics: { "one-verdict": rubric } },
    );
    const judge = await withJudge({ env: {} });
    const result = await run(cwd, judge.env);
    expect(result).toEqual(ending(2, "SHOP_KEY"));
    const [stored, judged] = [storedIn(cwd), JSON.stringify(judge.requests)];
    for (const text of [stored, judged]) {
      expect(text).toContain("found [redacted]");
      expect(text).toContain("used [redacted]");
    }
    expect([result.said, stored, judged].filter((text) => text.includes(KEY))).toEqual([]);
  });

  test("may rotate a key before a run is resumed, but not change a setting", async () => {
    const shop = refundProject({
      target: { command: "./refund.sh", env: ["CALLS", "DOWN"], envFile: "settings" },
      defects: [],
    });
    shop.write({ settings: `MODEL=small\nSHOP_KEY=${KEY}` });
    writeFiles(join(shop.env.DOWN, ".."), { down: "" });
    expect((await shop.start("run")).exitCode).toBe(12);
    rmSync(shop.env.DOWN);
    const resume = (settings) => {
      shop.write({ settings });
      return run(shop.folder, shop.env, ["run", "--resume"]);
    };
    expect(await resume(`MODEL=large\nSHOP_KEY=${KEY}`)).toEqual(ending(64, "the variable MODEL"));
    expect(await resume(`MODEL=small\nSHOP_KEY=${KEY}-new`)).toEqual(ending(0, "PASS"));
  });
});

test.each([
  [75, 12, "quota is used up"],
  [1, 2, "FAIL"],
])("with infrastructureExitCodes, a command's exit %i gives %i", async (code, exitCode, words) => {
  const cwd = project(
    { command: "sh agent.sh", infrastructureExitCodes: [75] },
    { "agent.sh": `echo ok; echo quota is used up >&2; exit ${code}` },
  );
  expect(await run(cwd)).toEqual(ending(exitCode, words));
});

test("maxDuration holds a service to its own time, without the wait for its rate limit", async () => {
  const arrivals = [];
  const url = await loopbackServer((_, response) =>
    arrivals.push(performance.now()) === 1
      ? response.writeHead(429, { "retry-after": "1" }).end()
      : setTimeout(() => response.end("ok"), 60),
  );
  const cwd = project({ http: { url } }, {}, [{ maxDuration: "50ms" }]);
  expect(await run(cwd)).toEqual(ending(2, "at most 50 ms"));
  const elapsedMs = performance.now() - arrivals[0];
  const trials = storedIn(cwd)
    .split("\n")
    .find((line) => line.includes('"transcript":'));
  const [, durationMs] = /"durationMs":(\d+)/.exec(trials);
  expect(elapsedMs - durationMs).toBeGreaterThan(900);
});

describe("confinement: auto", () => {
  const UNCONFINED = "This host cannot confine";
  const withoutSandbox = () => {
    const bin = tempFolder({ bwrap: '#!/bin/sh\necho "bwrap: No permissions" >&2; exit 1' });
    return { PATH: `${bin}:${process.env.PATH}` };
  };

  test("is what init writes, and says so where the host cannot confine", async () => {
    const cwd = tempFolder();
    await run(cwd, {}, ["init"]);
    expect(await run(cwd, withoutSandbox())).toEqual(ending(0, UNCONFINED));
    expect(storedIn(cwd)).toMatch(/<dd>.*This host cannot confine/);
  });

  test.runIf(canConfine)("confines where the host can", async () => {
    const outside = tempFolder({ note: "seen" });
    const files = { "agent.sh": `cat ${outside}/note || echo ok` };
    const cwd = project({ command: "sh agent.sh" }, files);
    expect(await run(cwd)).toEqual(ending(0, "The target ran confined"));
  });

  test.runIf(canConfine)("counts a run as unconfined if it was resumed so", async () => {
    const cwd = project(
      { command: "sh agent.sh", infrastructureExitCodes: [75] },
      { "agent.sh": '[ -n "$PLUMBLINE_CONNECTIONS" ] && exit 75; echo ok' },
    );
    expect((await run(cwd)).exitCode).toBe(12);
    expect(await run(cwd, withoutSandbox(), ["run", "--resume"])).toEqual(ending(0, UNCONFINED));
  });

  test.runIf(canConfine)("counts a run as unconfined if one shard was", async () => {
    const cwd = project({ command: "echo ok" }, {}, undefined, { trials: 2 });
    const folders = [];
    for (const [at, env] of [{}, withoutSandbox()].entries()) {
      const shard = await teaEvaluate(["run", "--shard", `${at + 1}/2`, "--json"], { cwd, env });
      folders.push(JSON.parse(shard.stdout).runDirectory);
    }
    expect(await run(cwd, {}, ["merge", ...folders])).toEqual(ending(0, UNCONFINED));
  });
});

test.each([
  [{ command: "echo ok", tools: [{ name: "pay", result: "paid" }] }, "only applies to a prompt"],
  [{ prompt: "a.md", envFile: "a.md" }, "does not apply to a prompt"],
  [{ prompt: "a.md", infrastructureExitCodes: [75] }, "only applies to a command"],
  [{ command: "echo ok", infrastructureExitCodes: [0] }, "0 means success"],
  [{ mcp: { tool: "t" } }, "must hold either command"],
  [{ mcp: { tool: "t", command: "echo", headers: { a: "b" } } }, "only applies beside url"],
])("the target %j is refused", async (target, words) => {
  const cwd = project(target, { "a.md": "Be kind." });
  expect(await run(cwd, {}, ["check"])).toEqual(ending(10, words));
});
