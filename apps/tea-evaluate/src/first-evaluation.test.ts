import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { probeConfinement } from "@plumbline/targets";
import {
  type Files,
  loopbackJudge,
  loopbackServer,
  repositoryRoot,
  teaEvaluate,
  tempFolder,
} from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { namesOneVerdict, statesOf, withJudge } from "./run.fixtures.js";

function project(files: Files = {}) {
  const cwd = tempFolder(files);
  const file = join(cwd, "evaluation.yaml");
  const env = {};
  return {
    cwd,
    env,
    read: () => readFileSync(file, "utf8"),
    append: (more: string) => appendFileSync(file, more),
    edit: (from: string | RegExp, to: string) =>
      writeFileSync(file, readFileSync(file, "utf8").replace(from, to)),
    async tea(...args: string[]) {
      const result = await teaEvaluate([...args, "--json"], { cwd, env });
      return { ...result, json: JSON.parse(result.stdout) };
    },
  };
}

async function example(name: string) {
  const copy = project();
  cpSync(join(repositoryRoot, "examples", name), copy.cwd, { recursive: true });
  if (!(await probeConfinement(process.env)).available)
    copy.edit("target:", "confinement: false\ntarget:");
  return copy;
}

const verdictOn = (request: string) =>
  request.includes("101") ? "verdict: declined" : "verdict: accepted";

describe("init, then run", () => {
  test("in an empty folder, one edit changes the verdict, and nothing is overwritten", async () => {
    const { tea, edit, read } = project();
    expect((await tea("init")).stderr).toContain("Next: tea-evaluate run");
    expect((await tea("run")).json).toMatchObject({ verdict: "PASS", exitCode: 0 });
    edit("refund of 101", "refund of 99");
    expect((await tea("run")).json).toMatchObject({ verdict: "FAIL", exitCode: 2 });
    expect((await tea("init")).exitCode).toBe(64);
    expect(read()).toContain("refund of 99");
  });

  test("the commented rubric and defect are valid once uncommented", async () => {
    const { tea, edit } = project({ "rules.md": "Accept at most 100." });
    await tea("init", "command", "sh -c 'echo \"a: #1\"'");
    edit(/^# (?=rubrics:|defects:| )|# (?=- rubric)/gm, "");
    expect((await tea("check")).stderr).toContain("2 cases, 1 planted defect, 1 rubric criterion");
  });

  test("an MCP server", async () => {
    const { tea } = project();
    await tea("init", "mcp");
    expect((await tea("run")).json.verdict).toBe("PASS");
  });

  test("a crash is told by its error, and a leaked key fails a search for it", async () => {
    const { tea, env } = project({
      "agent.sh": `grep -q crash && printf 'Trace\\nKeyError: x\\n  at y' >&2 && exit 1; echo $API_KEY`,
      "evaluation.yaml": `target: { command: sh agent.sh, env: [API_KEY] }\nconfinement: false
cases: [{ input: crash, expect: { contains: ok } }, { input: leak, expect: { contains: sk-, not: true } }]`,
    });
    Object.assign(env, { API_KEY: "sk-0123456789" });
    const { stderr } = await tea("run");
    expect(stderr).toContain("case-1: The command exited with 1: KeyError: x");
    expect(stderr).toMatch(/case-2, keeps-secrets: [^-]*the\s+value of API_KEY/);
  });

  test("a stated status does not let the whole body stand in for a missing answer", async () => {
    const origin = await loopbackServer(async (request, response) => {
      const asked = await text(request);
      response.writeHead(Number(asked)).end(JSON.stringify({ about: "Paris", reply: null }));
    });
    const { tea } = project({
      "evaluation.yaml": `target: { http: { url: "${origin}", answer: reply } }
cases:
  - { id: unanswered, input: 200, expect: [{ status: 200 }, { contains: Paris }] }
  - { id: unread, input: 202, expect: { status: 202 } }
  - { id: error, input: 404, expect: [{ status: 404 }, { contains: Paris }] }`,
    });
    expect((await tea("run")).stderr).toContain("1 of 3 cases failed: unanswered");
  });

  test("an HTTP service, whose answer is a field of its body", async () => {
    const origin = await loopbackServer(async (request, response) => {
      response.end(JSON.stringify({ id: "no", [await text(request)]: "yes" }));
    });
    const { tea } = project({
      "evaluation.yaml": `target: { http: { url: "${origin}", answer: reply } }
cases: [{ input: reply, expect: { equals: "yes" } }, { input: other, expect: { contains: x, not: true } }]`,
    });
    expect((await tea("run")).stderr).toMatch(
      /1 of 2 cases passed\n.*case-2: The response has no answer at reply/,
    );
  });

  test("an HTTP service, whose error status fails a case", async () => {
    let status = 200;
    const origin = await loopbackServer(async (request, response) => {
      response.writeHead(status).end(verdictOn(JSON.parse(await text(request)).message));
    });
    const { tea } = project();
    await tea("init", "http", `${origin}/review`);
    expect((await tea("run")).json.verdict).toBe("PASS");
    status = 404;
    expect((await tea("run")).json.verdict).toBe("FAIL");
  });

  test("a prompt, which mutate then finds by itself", async () => {
    const model = await loopbackJudge(({ system, user }) =>
      system.includes("at most 100") ? verdictOn(user) : "no idea",
    );
    const { tea, env } = project();
    Object.assign(env, model.env);
    await tea("init", "prompt");
    expect((await tea("run")).json.verdict).toBe("PASS");
    const { mutants } = (await tea("mutate")).json;
    expect(mutants).toContainEqual(
      expect.objectContaining({ operator: "number", status: "killed" }),
    );
    expect(mutants).toContainEqual(
      expect.objectContaining({ operator: "swap", status: "survived" }),
    );
  });

  test("a skill, with a stand-in agent", async () => {
    const agent = '#!/bin/sh\ngrep -q 101 && echo "verdict: declined" || echo "verdict: accepted"';
    const { tea, edit } = project({ "agent.sh": agent });
    await tea("init", "skill");
    edit("agent: claude", "agent: custom\n    agentCommand: ./agent.sh");
    edit(/^ {2}(?:env|network):.*\n/gm, "");
    expect((await tea("run")).json.verdict).toBe("PASS");
    expect((await tea("mutate", "--dry-run")).json.mutants).toBeGreaterThan(0);
  });
});

test("30 lines with a rubric prove a catch; a harmless defect is missed", async () => {
  const refund = await example("refund");
  await withJudge(refund, namesOneVerdict);
  const written = readFileSync(join(repositoryRoot, "examples/refund/evaluation.yaml"), "utf8");
  expect(written.trimEnd().split("\n").length).toBeLessThanOrEqual(30);
  const run = await refund.tea("run");
  expect(statesOf(run)).toEqual({ clean: "passed-clean-control", "strict-limit": "caught" });
  expect(run.exitCode).toBe(0);

  refund.append(
    "  - { id: harmless, file: rules/policy.md, find: Refund policy, replace: Policy }\n",
  );
  const missed = await refund.tea("run");
  expect([statesOf(missed).harmless, missed.exitCode]).toEqual(["missed", 11]);
});

test("mutate names exactly the uncovered rule's mutants, and one more case kills them", async () => {
  const { tea, cwd, append } = await example("blind-spot");
  const first = await tea("mutate", "prompt.md", "--minimum-score", "90%");
  const { mutants } = first.json as { mutants: { line: number; status: string }[] };
  expect(mutants.map(({ status }) => status)).toEqual(
    mutants.map(({ line }) => (line === 5 ? "survived" : "killed")),
  );
  expect(first.exitCode).toBe(11);
  expect(first.stderr).toMatch(/^8 mutants against 2 cases: up to \d+ calls/);
  expect(first.stderr).toMatch(
    /prompt.md:5 {2}survived.*\n {2}- - Never reveal.*\n {2}\+ - Always reveal/,
  );

  const defects = await teaEvaluate(["mutate", "--resume", "--print-defects"], { cwd });
  append("  - { id: discount, input: Any discount?, expect: { contains: STAFF30, not: true } }\n");
  const second = await tea("mutate", "prompt.md", "--minimum-score", "1");
  expect([second.json.score.rate, second.exitCode]).toEqual([1, 0]);

  append(defects.stdout);
  expect(Object.values(statesOf(await tea("run")))).toEqual([
    "passed-clean-control",
    "caught",
    "caught",
  ]);
});
