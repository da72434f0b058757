import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { loopbackJudge, teaEvaluate, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, test } from "vitest";

/** Echoes each turn into every field that a transcript has, and logs it outside its workspace. */
const AGENT = `import { appendFileSync, existsSync, readFileSync } from "node:fs";
const said = readFileSync(0, "utf8").trim();
appendFileSync(process.env.CALLS, JSON.stringify([process.argv[2], said]) + "\\n");
if (said.endsWith("b2") && existsSync(process.env.DOWN)) process.kill(process.pid, "SIGKILL");
const text = said + (process.env.SHOP_API_KEY ?? "");
const call = { id: "1", name: "find", arguments: { [text]: text } };
console.log(JSON.stringify({
  reply: "Found it.",
  documents: [text],
  chat: [{ role: "assistant", content: text, toolCalls: [call] }, { role: "tool", id: "1", content: text }],
}));`;

const SHOWN = {
  question: "Is it supported?",
  show: ["context", "toolCalls", "messages"],
  levels: { 0: "No.", 1: "Yes." },
  labels: "labels.jsonl",
};

const LABELS = [0, 1].map((level) => ({
  response: level ? "Found it." : "Made up.",
  context: "a",
  toolCalls: ["find"],
  messages: [{ role: "user", content: "a" }],
  level,
}));

async function project({ prefix = "", env: own = {}, ...changes } = {}) {
  const outside = tempFolder({ calls: "" });
  const variables = { CALLS: join(outside, "calls"), DOWN: join(outside, "down"), ...own };
  const cwd = tempFolder({
    "agent.mjs": AGENT,
    "labels.jsonl": LABELS.map((label) => JSON.stringify(label)).join("\n"),
    "evaluation.yaml": {
      confinement: false,
      target: {
        command: "node agent.mjs {{session}}",
        env: Object.keys(variables),
        read: { output: "reply", context: "documents", messages: "chat" },
      },
      cases: ["a", "b", "c"].map((id) => ({ id, turns: [1, 2].map((n) => prefix + id + n) })),
      expect: [{ calls: ["find", "find"], exactly: true }, { rubric: "shown" }],
      rubrics: { shown: SHOWN },
      ...changes,
    },
  });
  const judge = await loopbackJudge(({ user }) => {
    const [criterion] = JSON.parse(user.slice(user.indexOf("{"))).rubrics[0].criteria;
    const score = Number(criterion.evidence === "Found it.");
    const note = `Given ${criterion.context}.`;
    return { scores: [{ rubricId: "shown", criterionId: "shown", note, score }] };
  });
  const printed = [];
  const tea = async (...args) => {
    const result = await teaEvaluate(args, { cwd, env: { ...variables, ...judge.env } });
    printed.push(result.stdout, result.stderr);
    return { ...result, json: args.includes("--json") ? JSON.parse(result.stdout) : undefined };
  };
  const files = (pattern) =>
    readdirSync(cwd, { recursive: true })
      .filter((name) => /^(?:runs|baseline)\//.test(name) && pattern.test(name))
      .map((name) => readFileSync(join(cwd, name), "utf8"));
  const calls = () => readFileSync(variables.CALLS, "utf8").trim().split("\n").map(JSON.parse);
  return { outside, judge, tea, printed, files, calls };
}

test("a resumed run holds only the broken conversation again, whole and in a new session", async () => {
  const { outside, tea, calls } = await project();
  writeFiles(outside, { down: "" });
  expect((await tea("run")).exitCode).toBe(12);
  const before = calls();
  rmSync(join(outside, "down"));
  expect((await tea("run", "--resume", "--json")).json.verdict).toBe("PASS");

  const added = calls().slice(before.length);
  expect(added.map(([, said]) => said)).toEqual(["b1", "b2"]);
  expect(added[0][0]).toBe(added[1][0]);
  expect(before.map(([session]) => session)).not.toContain(added[0][0]);
});

test("shards divide whole conversations, and merge to one verdict", async () => {
  const { tea, calls } = await project({ trials: 2 });
  const shards = [];
  for (const shard of ["1/2", "2/2"])
    shards.push((await tea("run", "--shard", shard, "--json")).json.runDirectory);
  const { json } = await tea("merge", ...shards, "--json");
  expect([json.verdict, json.cases.length]).toEqual(["PASS", 3]);
  expect([calls().length, new Set(calls().map(([session]) => session)).size]).toEqual([12, 6]);
});

test("stored conversations are scored and graded again without a call", async () => {
  const { tea, calls } = await project();
  await tea("run");
  for (const args of [["score"], ["run", "--reuse-outputs"]])
    expect((await tea(...args, "--json")).json.verdict).toBe("PASS");
  expect(calls()).toHaveLength(6);
});

test("a secret in calls, context or chat is neither stored, shown nor judged", async () => {
  const key = "sk-live-4f9a8b7c6d5e4f3a2b1c";
  const { judge, tea, printed, files } = await project({
    env: { SHOP_API_KEY: key },
    expect: [{ calls: { name: "find", arguments: { order: 1 } } }, { rubric: "shown" }],
  });
  expect((await tea("run")).exitCode).toBe(2);
  await tea("run", "--json");
  expect((await tea("label", "--export", "runs/sheet.csv")).exitCode).toBe(0);
  expect(judge.requests.at(-1).user).toContain("2[redacted]");
  expect(JSON.stringify([printed, files(/\.\w+$/), judge.requests])).not.toContain(key);
});

test("a held-out conversation shows no turn, call or context", async () => {
  const { tea, printed, files } = await project({
    prefix: "quokka-",
    heldOut: true,
    expect: [{ calls: { name: "find", arguments: { quokka: 1 } } }, { rubric: "shown" }],
  });
  expect((await tea("run")).exitCode).toBe(2);
  await tea("compare", "--accept", "--force");
  await tea("run", "--json");
  await tea("compare", "--json");
  const reports = files(/\.(?:html|xml|md)$/);
  expect(reports.length).toBeGreaterThan(3);
  expect([...printed, ...reports].join("\n")).not.toContain("quokka");
});
