import { appendFileSync, cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { formatInterval, formatPercent } from "@plumbline/display";
import { lockFolder } from "@plumbline/io";
import { runJson } from "@plumbline/reports";
import { acceptBaseline, readScoredRun } from "@plumbline/runs";
import { loopbackJudge, repositoryRoot, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, onTestFinished, test } from "vitest";
import { everyPage, filesOf, project, refunds } from "./runs.fixtures.js";

const POLL = { "HX-Request": "true", "HX-Trigger": "live" };
const pollOf = ({ body }) => /id="live"[^>]*hx-get="([^"]+)"/.exec(body)[1];
const dotsIn = ({ body }) => body.match(/class="dot"/g)?.length;

function rateOf(run) {
  const { passRate, passRateInterval95 } = runJson(run);
  return `${formatPercent(passRate)} ${formatInterval(passRateInterval95)}`;
}

/** As a kill leaves it, or as it is while the run is under way. */
function withoutOutcome({ directory, manifest }) {
  writeFiles(directory, { "run.json": { ...manifest, outcome: undefined, evidence: {} } });
}

test("runs have the figures of `run --json`, and the baseline is marked even without its run", async () => {
  const { folder, run, rows, get } = await project();
  const usage = 'TEA_EVALUATE_USAGE_JSON:{"inputTokens":7,"outputTokens":9,"costUsd":"0.25"}';
  const target = { command: ["sh", "-c", `cat; echo '${usage}' >&2`] };
  const cases = refunds(4).cases.map(({ output }) => ({ input: output }));
  const first = await run(refunds(0, undefined, { target, cases, confinement: false }));
  await acceptBaseline(folder, first);
  const second = await run(refunds(8, (n) => n > 1));
  const expected = [
    expect.stringContaining(`FAIL ${rateOf(second)} cases, checks changed 8`),
    expect.stringContaining(`baseline ✓ PASS ${rateOf(first)} 4 $1.00`),
  ];
  expect(await rows()).toEqual(expected);
  expect((await get("/")).text).toContain("Dashed line: the baseline (75%)");
  rmSync(first.directory, { recursive: true });
  expect(await rows()).toEqual(expected);
  expect((await get("/runs/baseline")).text).toContain("3 of 4 cases passed");
});

test("a run that is not whole says what it is, and is not drawn as a rate", async () => {
  const { run, rows, get, listed } = await project();
  await run(refunds(8));
  await run();
  const chosen = await run(undefined, { caseIds: ["r0", "r1"] });
  await run(undefined, { shard: { index: 1, count: 2 } });
  const killed = await run();
  withoutOutcome(killed);
  await run({
    target: { command: ["sh", "-c", "kill -9 $$"] },
    confinement: false,
    cases: [{ input: "a", expect: { contains: "a" } }],
  });
  const variants = { one: { column: "a" }, two: { column: "b" } };
  const cases = Array.from({ length: 60 }, (_, n) => ({ input: `q${n}`, a: "yes", b: "no" }));
  await run({ variants, cases, expect: { contains: "yes" } }, { untilDecided: true });

  const all = await rows();
  expect(all.slice(0, 5)).toEqual([
    expect.stringMatching(/CONCERNS until decided, \d+ of 60 cases 100% in this run only/),
    expect.stringContaining("Incomplete 1 trial could not run"),
    expect.stringContaining("Killed during trials"),
    expect.stringContaining("Shard shard 1/2 no verdict until merged"),
    expect.stringContaining("· PASS 2 chosen cases 100% in this run only"),
  ]);
  expect(all.slice(1, 4).join()).not.toContain("%");
  expect(dotsIn(await get("/"))).toBe(2);
  expect((await get(chosen.path)).text).toContain("This is not a whole run (2 chosen cases)");
  expect((await get(killed.path)).text).toContain(`run --resume ${killed.id}`);
  expect(await listed(`${killed.path}/cases?result=failed`)).toEqual(["r3", "r7"]);
  expect((await get(`${killed.path}/cases?by=desk`)).text).not.toContain("%");
});

test("a case that a kill left short of its trials has not passed", async () => {
  const { run, get } = await project();
  const cases = [{ id: "only", input: "a", expect: { contains: "a" } }];
  const made = await run({ target: { command: "cat" }, confinement: false, trials: 2, cases });
  const lines = readFileSync(join(made.directory, "trials.jsonl"), "utf8").trim().split("\n");
  writeFiles(made.directory, { "trials.jsonl": lines.slice(0, -1).join("\n") });
  withoutOutcome(made);
  expect((await get(`${made.path}/cases`)).text).toContain("unfinished only");
});

test("a run that its judge stopped shows its own calibration", async () => {
  const { env } = await loopbackJudge(() => ({ scores: [] }));
  const { run, get } = await project(tempFolder({ "labels.csv": "response,level\na,1\nb,0\n" }));
  const rubric = { question: "Is it a?", levels: { 0: "No.", 1: "Yes." }, labels: "labels.csv" };
  const { path } = await run(
    refunds(1, undefined, { expect: { rubric: "a" }, rubrics: { a: rubric } }),
    { env },
  );
  expect((await get("/")).body).toContain(`<a href="${path}">See why`);
  expect((await get(path)).text).toMatch(/Judge calibration .*Is it a\?/);
});

test("a poll brings a run that starts, and its page is reloaded when it ends", async () => {
  const { folder, run, get } = await project(tempFolder(filesOf(refunds(4))));
  const empty = await get("/");
  expect(empty.text).toMatch(/No runs yet .* tea-evaluate run --evaluation/);
  expect((await get(pollOf(empty), POLL)).status).toBe(204);

  const made = await run();
  withoutOutcome(made);
  const lock = lockFolder(made.directory);
  onTestFinished(lock.release);
  expect((await get(pollOf(empty), POLL)).text).toContain("Running 4 done of at most 4");
  const following = await get(made.path);
  expect((await get(pollOf(following), POLL)).headers["hx-refresh"]).toBeUndefined();
  writeFiles(join(folder, "runs", made.id), { "run.json": made.manifest });
  lock.release();
  expect((await get(pollOf(following), POLL)).headers["hx-refresh"]).toBe("true");
  expect((await get("/")).text).toContain("PASS 75%");
});

test("the page of a killed run is reloaded once that has been resumed", async () => {
  const { run, get } = await project();
  const made = await run(refunds(4));
  withoutOutcome(made);
  const [, watch] = /id="watch"[^>]*hx-get="([^"]+)"/.exec((await get(made.path)).body);
  expect((await get(watch)).headers["hx-refresh"]).toBeUndefined();
  writeFiles(made.directory, { "run.json": made.manifest });
  expect((await get(watch)).headers["hx-refresh"]).toBe("true");
});

test("the line joins only runs that differ in nothing but the target", async () => {
  const { run, rows, get } = await project();
  await run(refunds(4));
  await run(refunds(4, () => false));
  await run(refunds(5));
  await run(refunds(5, undefined, { expect: { contains: "parcel" } }));
  const changes = (await rows()).map((row) => /[a-z, ]+ changed/.exec(row)?.[0].trim());
  expect(changes).toEqual(["checks changed", "cases changed", undefined, undefined]);
  expect((await get("/")).body.match(/class="trend"/g)).toHaveLength(1);
});

test("an evaluation that lacks only its labels says to label first", async () => {
  const rubric = { question: "Is it a?", levels: { 0: "No.", 1: "Yes." }, labels: "labels.csv" };
  const evaluation = refunds(1, undefined, { expect: { rubric: "a" }, rubrics: { a: rubric } });
  const { get } = await project(tempFolder(filesOf(evaluation)));
  expect((await get("/")).text).toMatch(/Label first .* tea-evaluate label --collect/);
});

test("a damaged run is listed as such, even one that was read before", async () => {
  const { run, rows, get } = await project();
  const [altered, torn, bare] = [await run(refunds(4)), await run(), await run(), await run()];
  expect((await get(altered.path)).status).toBe(200);
  appendFileSync(join(altered.directory, "trials.jsonl"), "\n");
  writeFiles(torn.directory, { "run.json": '{"format": quokka' });
  rmSync(join(bare.directory, "run.json"));
  expect(await rows()).toEqual([
    expect.stringContaining("PASS 75%"),
    expect.stringContaining(`Damaged runs/${bare.id}/run.json`),
    expect.stringMatching(/Damaged .*run.json:1: is not valid JSON $/),
    expect.stringMatching(/Damaged .*trials.jsonl.*differs from what the run wrote/),
  ]);
  expect(await get(altered.path)).toMatchObject({
    status: 422,
    text: expect.not.stringContaining("%"),
  });
});

test("a missing or faulty evaluation is named, with what to do", async () => {
  const { folder, run, get } = await project();
  const text = () => expect.poll(async () => (await get("/")).text);
  await text().toMatch(/No evaluation here .* tea-evaluate init/);
  writeFiles(folder, { "evaluation.yaml": "targt: recorded" });
  await text().toMatch(/does not load .*did you mean target.* tea-evaluate check/);
  await run(refunds(4));
  await text().not.toContain("does not load");
  writeFiles(folder, { "evaluation.yaml": "targt: recorded" });
  await text().toMatch(/does not load as it now stands.*PASS 75%/);
});

test("a page that waits for a large run is reloaded once that is read", async () => {
  const { run, get } = await project();
  const { path, directory, manifest } = await run(refunds(4));
  writeFiles(directory, { "run.json": { ...manifest, plannedTrials: 100_000 } });
  expect((await get(path, POLL)).headers["hx-refresh"]).toBe("true");
  expect((await get(path)).text).toContain("3 of 4 cases passed");
});

test("many runs come a page at a time", async () => {
  const { folder, run, rows } = await project();
  const { directory } = await run(refunds(1));
  for (let n = 10; n < 62; n++)
    cpSync(directory, join(folder, `runs/20200101T0000000${n}Z-00000000`), { recursive: true });
  expect([
    (await rows()).length,
    (await rows("/?page=2")).length,
    (await rows("/?page=9")).length,
  ]).toEqual([50, 3, 3]);
});

test.each([
  "v1",
  "v1-judged",
  "v1-unfinished",
  "v1-long-judge/evaluation",
  "v1-long-records/evaluation",
  "v1-long-unfinished/evaluation",
])("every page of the release's %s opens", async (name) => {
  const folder = tempFolder();
  cpSync(join(repositoryRoot, "apps/tea-evaluate/stored", name), folder, { recursive: true });
  const { get, rows } = await project(folder);
  const pages = await everyPage(get, ["/"]);
  expect([...pages].filter(([, { status }]) => status !== 200)).toEqual([]);
  if (!existsSync(join(folder, "baseline")))
    return expect(await rows()).toEqual([expect.stringMatching(/Incomplete|Killed/)]);
  const { invocationId } = JSON.parse(readFileSync(join(folder, "baseline/run.json")));
  cpSync(join(folder, "baseline"), join(folder, "runs", invocationId), { recursive: true });
  const stored = await readScoredRun(folder);
  expect(await rows()).toEqual([
    expect.stringContaining(`${stored.score.verdict} ${rateOf(stored)}`),
  ]);
  expect([...pages.keys()]).toContainEqual(expect.stringContaining("/case?id="));
});
