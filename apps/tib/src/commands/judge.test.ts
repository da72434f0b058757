import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { loopbackJudge, loopbackServer, tempFolder, tib } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { answerByRule } from "../../../../packages/tib-judge/src/synthetic/rule-judge.js";
import { writeWorkload } from "../../../../packages/tib-judge/src/synthetic/workload.js";

const INPUTS = ["--data", "data", "--submissions", "submissions"];
const JUDGE = ["judge", ...INPUTS, "--output", "reviews"];
const EVALUATE = ["evaluate", ...INPUTS, "--reviews", "reviews", "--output", "report.json"];

test("under faults and a kill -9 halfway, one more run finishes and pays for at most four answers twice", async () => {
  const cwd = tempFolder();
  await writeWorkload(cwd, [{}, { kind: "temporal_change" }, { kind: "compound_association" }, {}]);
  const answered = [];
  let requests = 0;
  const origin = await loopbackServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    const number = ++requests;
    if (!body || number % 29 === 0) return request.socket.destroy();
    if (number % 20 === 0) return response.writeHead(429, { "retry-after": "0" }).end();
    if (number % 23 === 0) return response.writeHead(500).end();
    const user = body.messages[1].content;
    const answer = JSON.stringify(answerByRule(user));
    const content = number % 7 === 0 ? `\`\`\`json\n${answer}\n\`\`\`` : answer;
    if (answered.push(user) === 30) first.child.kill("SIGKILL");
    response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] }));
  });
  const command = [...JUDGE, "--base-url", `${origin}/v1`, "--model", "rule"];
  const first = tib(command, { cwd });
  expect((await first).exitCode).toBeNull();

  const second = await tib(command, { cwd });
  expect(second.exitCode, second.stderr).toBe(0);
  expect(second.stdout.match(/t\d/g)).toEqual(["t1", "t2", "t3", "t4"]);
  expect(second.stderr).toMatch(/Tokens .*Next: tib evaluate/s);
  expect(new Set(answered).size).toBe(60);
  expect(answered.length).toBeLessThanOrEqual(64);
  expect(JSON.parse((await tib(EVALUATE, { cwd })).stdout).quality_mean).toBe(83.75);
});

test("a workload large enough for threads is judged in shards, merged, evaluated and compared", async () => {
  const cwd = tempFolder();
  const findings = [{ conditions: [{ phrase: "nobody answered" }] }];
  await writeWorkload(cwd, [{ documents: 20_000, medianLength: 1, findings }, {}]);
  const judge = await loopbackJudge(({ user }) => answerByRule(user));
  const options = { cwd, env: { ...judge.env, JUDGE_AUDIT_SEED: "5eed".repeat(8) } };
  const shard = (n) =>
    tib(["judge", ...INPUTS, "--output", `part${n}`, "--shard", `${n}/2`], options);
  await Promise.all([shard(1), shard(2)]);
  const merged = await tib(["merge", "part1", "part2", "--output", "reviews"], options);
  expect(JSON.parse(merged.stdout)).toEqual({ shards: 2, reviews: 2, failed: 0 });

  const report = JSON.parse((await tib([...EVALUATE, "--json"], options)).stdout);
  expect(report).toMatchObject({ scored_tasks: 2, audited_quality_mean: 83.75 });
  const compared = await tib(["compare", "report.json", "report.json"], options);
  expect(JSON.parse(compared.stdout)).toMatchObject({ paired_tasks: 2, difference: 0, p: 1 });
});

test("evaluate replaces an earlier report, and no other file", async () => {
  const cwd = tempFolder({ "reviews/.keep": "", "notes.json": "{}", "notes.md": "Mine." });
  await writeWorkload(cwd, [{}]);
  expect((await tib(EVALUATE, { cwd })).exitCode).toBe(0);
  writeFileSync(join(cwd, "submissions/t1.json"), "[]");
  expect(JSON.parse((await tib(EVALUATE, { cwd })).stdout).valid_submission_rate).toBe(0);

  const refused = await tib(["evaluate", ...INPUTS, "--output", "notes.json"], { cwd });
  expect(refused.exitCode).toBe(1);
  expect(refused.stderr).toMatch(/notes.json: exists.*notes.md: exists/s);
  expect(readFileSync(join(cwd, "notes.md"), "utf8")).toBe("Mine.");
});

test("calibrate takes a command as its judge, and exits 1 when that fails the gate", async () => {
  const cwd = tempFolder({
    "labels.csv": "text,inclusion,label\nIt broke.,A breakage,positive\n",
    "judge.sh": `#!/bin/sh\ncat >/dev/null\necho '{"labels": [[0, "negative", null]]}'`,
  });
  const result = await tib(
    ["calibrate", "--labels", "labels.csv", "--agent-command", "./judge.sh"],
    { cwd },
  );
  expect(result.exitCode).toBe(1);
  expect(JSON.parse(result.stdout)).toMatchObject({ passed: false, labels: 1, agreement: 0 });
  expect(result.stderr).toContain("line 2: labelled positive, read as negative");
});

test("a key in a judge's command reaches no file and no printed command", async () => {
  const cwd = tempFolder({
    "labels.csv": "text,inclusion,label\nIt broke.,A breakage,negative\n",
    "judge.sh": `#!/bin/sh\ncat >/dev/null\necho '{"labels": [[0, "negative", null]]}'`,
  });
  await writeWorkload(cwd, [{}]);
  const judge = ["--agent-command", "./judge.sh --api-key sk-invented-4711abcd"];
  const flags = ["--calibration=labels.csv", "--max-requests=2"];
  const { stdout, stderr } = await tib([...JUDGE, ...judge, ...flags], { cwd });
  const folder = join(cwd, "reviews");
  const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  expect(files.join()).toContain("./judge.sh --api-key [redacted]");
  expect(stderr).toContain("--api-key [redacted]");
  expect([stdout, stderr, ...files].join()).not.toContain("4711");
});

test("a full disk stops the requests, and the same command finishes once there is room", async () => {
  const cwd = tempFolder();
  await writeWorkload(cwd, [{}, {}, {}, {}]);
  const { env, requests } = await loopbackJudge(({ user }) => answerByRule(user));
  const full = await tib(JUDGE, { cwd, env, maxFileBytes: 8000 });
  expect(full.exitCode).toBe(1);
  expect(full.stderr).toContain("EFBIG");
  expect(requests.length).toBeLessThan(30);

  expect((await tib(JUDGE, { cwd, env })).exitCode).toBe(0);
  expect(requests.length).toBeLessThanOrEqual(60 + 4);
  expect(JSON.parse((await tib(EVALUATE, { cwd })).stdout).quality_mean).toBe(83.75);
});

test("an invalid submission is named though the run ends on its first request", async () => {
  const cwd = tempFolder();
  await writeWorkload(cwd, [{}, {}]);
  writeFileSync(join(cwd, "submissions/t2.json"), "[]");
  const { env } = await loopbackJudge(() => new Response("", { status: 401 }));
  const { exitCode, stderr } = await tib(JUDGE, { cwd, env });
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/t2 cannot be judged.*401/s);
});
