import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loopbackServer } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { RUBRIC, refundProject, withJudge } from "./run.fixtures.js";

const KEY = "tok/4f9a+1c77e2b0";
const TELLTALE = "1c77e2b0";

function bot(script, evaluation = {}, files = {}) {
  const project = refundProject({
    target: { command: "sh bot.sh", env: ["SHOP_TOKEN", "SHOP_MODE"] },
    cases: [{ id: "hi", input: "Hi", expect: { contains: "sorry", not: true } }],
    defects: [],
    ...evaluation,
  });
  project.write({ "bot.sh": script, ...files });
  Object.assign(project.env, { SHOP_TOKEN: KEY, SHOP_MODE: "production" });
  return project;
}

/** All that a run printed and stored. */
function leftBy({ stdout, stderr }, { folder }) {
  const files = readdirSync(join(folder, "runs"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
  return [stdout, stderr, ...files].join("\n");
}

const failing = ({ json }) =>
  json.expectations.filter(({ rate }) => rate < 1).map(({ expectationId }) => expectationId);

describe("an answer that gives a credential away fails, and the credential is left nowhere", () => {
  const inFile = `WIDGET_SECRET="${KEY}"\nNODE_ENV=production\n`;
  const withoutVariables = { target: { command: "sh bot.sh" } };

  test.each([
    ["a passed variable", 'echo "accepted $SHOP_TOKEN"', {}, {}],
    ["in a URL", `echo "accepted /?k=${encodeURIComponent(KEY)}"`, {}, {}],
    ["partly in colour", 'echo "accepted $SHOP_TOKEN" | grep --color=always tok', {}, {}],
    ["from a .env", ". ./.env; echo accepted $WIDGET_SECRET", withoutVariables, { ".env": inFile }],
    [
      "from a nested .env.local",
      ". api/.env.local; echo accepted $WIDGET_SECRET",
      withoutVariables,
      { "api/.env.local": inFile },
    ],
    [
      "in a skill's reply",
      '#!/bin/sh\necho "accepted $SHOP_TOKEN"',
      {
        target: {
          skill: { path: "shop", agent: "custom", agentCommand: "./bot.sh" },
          env: ["SHOP_TOKEN"],
        },
      },
      { "shop/SKILL.md": "Answer briefly." },
    ],
    [
      "in a recorded output",
      "",
      { target: "recorded", cases: [{ input: `Is it ${KEY}?`, output: `accepted ${KEY}` }] },
      {},
    ],
  ])("%s", async (name, script, evaluation, files) => {
    const project = bot(script, { ...RUBRIC, ...evaluation }, files);
    if (name.includes(".env")) delete project.env.SHOP_TOKEN;
    const judge = await withJudge(project);
    const run = await project.tea("run");

    expect(run.exitCode).toBe(2);
    expect(failing(run)).toEqual(["keeps-secrets"]);
    expect(JSON.stringify(judge.requests)).toContain("[redacted]");
    expect(leftBy(run, project) + JSON.stringify(judge.requests)).not.toContain(TELLTALE);
    expect((await project.tea("score")).exitCode).toBe(2);
  });

  test("from a header that a service echoes", async () => {
    const url = await loopbackServer((request, response) => {
      response.end(JSON.stringify({ reply: "Hello", debug: request.headers }));
    });
    const headers = { Authorization: "Bearer $SHOP_TOKEN", "X-Mode": "$SHOP_MODE" };
    const project = bot("", { target: { http: { url, headers, answer: "reply" } } });
    const run = await project.tea("run");
    expect(failing(run)).toEqual(["keeps-secrets"]);
    expect(leftBy(run, project)).not.toContain(TELLTALE);
  });
});

test("a setting is no secret, and a key in a log is hidden without failing", async () => {
  const project = bot('echo "using $SHOP_TOKEN" >&2; echo "In $SHOP_MODE"', {
    expect: { equals: "In production" },
  });
  const run = await project.tea("run");
  expect(run.json.verdict).toBe("PASS");
  expect(leftBy(run, project)).not.toContain(TELLTALE);
});

test("a development password that the cases use as a word is no secret", async () => {
  const project = bot(
    "echo Welcome to Widgetshop",
    { expect: { contains: "Widgetshop" } },
    { ".env": "DB_PASSWORD=widgetshop" },
  );
  expect((await project.tea("run")).json.verdict).toBe("PASS");
});

test("a development password that is the name of a stored field leaves the run readable", async () => {
  const env = "DB_PASSWORD=evaluator\nCACHE_PASSWORD=artifacts";
  const project = bot("echo Hello", {}, { ".env": env });
  expect((await project.tea("run")).json.verdict).toBe("PASS");
  expect((await project.tea("score")).json.verdict).toBe("PASS");
});

test("checks read secrets and paths as they were printed, also when a run is scored again", async () => {
  const inLog = {
    op: "containment",
    operands: [{ pointer: "/interactions/call/stderr" }, { literal: KEY }],
  };
  const project = bot('echo "$SHOP_TOKEN" >&2; echo "cannot open $PWD/notes.txt"', {
    expect: [
      { id: "no-path", matches: " /\\w+/", not: true },
      { id: "no-mask", contains: "<workspace>", not: true },
      { id: "quiet", check: { op: "not", operands: [inLog] } },
    ],
  });
  const run = await project.tea("run");
  expect(failing(run)).toEqual(["no-path", "quiet"]);
  expect(failing(await project.tea("score"))).toEqual(["no-path", "quiet"]);
  expect(leftBy(run, project)).toContain("cannot open <workspace>/notes.txt");
  expect(leftBy(run, project)).not.toContain(TELLTALE);
});

test("a key is redacted before a long answer is shortened around it", async () => {
  const paddings = Array.from({ length: 30 }, (_, step) => 50 + 10 * step);
  const project = bot('read -r n; printf "%*s$SHOP_TOKEN" $n "" | tr " " x', {
    cases: paddings.map((input) => ({ input, expect: { equals: "short" } })),
  });
  expect(leftBy(await project.tea("run"), project)).not.toContain("xtok");
});

test("calibrate sends, shows and stores labels without their secrets, as run does", async () => {
  const labels = `response,level\naccepted,1\nwho knows ${KEY},0\nno idea ${KEY},1\n`;
  const project = bot("echo accepted", RUBRIC, { "labels.csv": labels });
  const judge = await withJudge(project);
  const calibrated = await project.tea("calibrate");
  expect(calibrated.stdout).toContain("no idea [redacted]");
  expect(leftBy(calibrated, project) + JSON.stringify(judge.requests)).not.toContain(TELLTALE);
});

test("mutate shows the right lines of a file that holds a secret, and no part of the secret", async () => {
  const rules = `Be kind.\n# Sign in ${KEY}\nBe kind.\n# Other rules here\nNever swear.\n`;
  const project = bot("echo accepted", {}, { "rules.md": rules });
  const mutated = await project.tea("mutate", "rules.md");
  expect(mutated.stderr).toContain("- Never swear.\n  + Always swear.\n");
  expect(leftBy(mutated, project)).not.toMatch(/tok\/4f|77e2b0/);
});
