import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loopbackJudge, type RunningProgram, tempFolder, tib } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { pairConditions } from "../conditions.js";

function tickets(wordings) {
  const rowsOf = (plan, fees) =>
    Array.from({ length: 400 }, (_, at) => {
      const text = `Note ${plan.length}-${at % wordings}.${at < fees ? " A <b>late fee</b> came." : ""}`;
      return `${plan}${at},${plan},${text}`;
    });
  return ["Ticket,Plan,text", ...rowsOf("Pro", 98), ...rowsOf("Basic", 41), "x,,Hello."].join("\n");
}

const CHECK = [
  ...["check", "--corpus", "tickets.csv", "--id-column", "Ticket", "--output", "out"],
  ...["--condition", "The author reports a late fee.", "--by", "plan", "Basic", "Pro"],
];

async function setUp(wordings, onRequest = (_count): unknown => undefined) {
  const cwd = tempFolder({
    "tickets.csv": tickets(wordings),
    "mine.csv": "text,label\nA charge.,yes\nHi.,no",
  });
  const { env, requests } = await loopbackJudge(async ({ user }) => {
    await onRequest(requests.length);
    const { documents, definitions } = JSON.parse(user);
    const labels = documents.map(({ i, segments }) => {
      const cited = segments.find(({ text }) => text.includes("late fee"));
      return [
        i,
        ...definitions.flatMap(() => (cited ? ["positive", cited.s] : ["negative", null])),
      ];
    });
    return { labels };
  });
  const run = (...flags) => tib([...CHECK, ...flags], { cwd, env });
  return { run, requests, path: (name) => join(cwd, "out", name) };
}

const words = (text) => text.replace(/\s+/g, " ");

test("check goes from a price and a preview to an answer, paying for each label once", async () => {
  const { run, requests, path } = await setUp(15);
  const plan = await run("--dry-run", "--fresh", "--input-price", "1", "--output-price", "4");
  expect(words(plan.stderr)).toMatch(/Requests 5,.*Cost about \$0\..*Next: .* Pro --fresh /);
  const preview = await run("--preview", "24");
  expect(preview.stderr).toContain('"A <b>late fee</b> came."');
  expect(preview.stderr).toMatch(/Next: tib check .* Basic Pro\n/);

  const { exitCode, stdout, stderr } = await run();
  const sent = requests.flatMap(({ user }) => JSON.parse(user).documents);
  expect([exitCode, sent.length]).toEqual([0, 60]);
  expect(stdout).toMatch(
    /^Pro 24\.5% \(98 of 400\), Basic 10\.3% \(41 of 400\): 14\.3 points higher \(exact for these documents; as a sample, 95% interval [89]\.\d to 19\.\d\)\n$/,
  );
  expect(words(stderr)).toMatch(
    /Every document was read.*interval is \+[89]\.\d to \+19\.\d.*model's reading.*1 document has no Plan/,
  );
  const page = readFileSync(path("report.html"), "utf8");
  expect(page).toContain("<mark>A &lt;b&gt;late fee&lt;/b&gt; came.</mark>");
  expect(page).toContain("14.3 points higher");

  const result = JSON.parse((await run("--json")).stdout);
  expect(result).toMatchObject({ version: 1, result: "higher", usage: { requests: 0 } });
  expect(result.groups[0]).toMatchObject({ value: "Basic", positives: 41, rate: 0.1025 });
  expect(JSON.parse(readFileSync(path("result.json"), "utf8"))).toEqual(result);
});

test("after a kill, a cap or a failed gate there is no result, and no label is lost", async () => {
  let running: RunningProgram;
  const { run, requests, path } = await setUp(400, (count) => {
    if (count !== 3) return;
    running.child.kill("SIGKILL");
    return running;
  });
  await run("--sample", "6");
  running = run("--sample", "30", "--concurrency", "1");
  await running;
  expect(existsSync(path("report.html"))).toBe(false);

  const capped = await run("--sample", "30", "--max-requests", "1", "--json");
  expect([capped.exitCode, JSON.parse(capped.stdout)]).toMatchObject([
    1,
    { status: "unfinished", texts: { labelled: 36, missing: 24 } },
  ]);
  const refused = await run("--sample", "30", "--calibration", "mine.csv");
  expect([refused.exitCode, refused.stdout, requests.length]).toEqual([1, "", 5]);
  expect(refused.stderr).toContain("NOT CALIBRATED");
});

test("an exclusion belongs to the condition before it", async () => {
  const { run, requests } = await setUp(400);
  await run(
    "--condition",
    "Second.",
    "--exclude",
    "Not this.",
    "--condition",
    "Third.",
    "--sample",
    "1",
  );
  const { definitions } = JSON.parse(requests[0].user);
  expect(definitions.map(({ exclusion }) => exclusion)).toEqual(["", "Not this.", ""]);

  const pair = (flags) =>
    pairConditions(flags.split(" ").map((flag, at) => ({ flag, text: `${at}` })));
  expect(pair("exclude condition")).toEqual([{ inclusion: "1", exclusion: "0" }]);
  for (const flags of [
    "condition condition exclude exclude",
    "exclude condition condition",
    "exclude",
  ]) {
    expect(() => pair(flags)).toThrow("--condition");
  }
});
