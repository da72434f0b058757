import { cpSync, readdirSync, readFileSync, renameSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { acceptBaseline } from "@plumbline/runs";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { DEFECT_PROBE, exampleWith, WITHOUT_RUBRIC } from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";
import { everyPage, project, refunds } from "./runs.fixtures.js";

/** All that is held out holds this word. */
const WORD = "quokka";

const leaks = (pages, pattern) =>
  [...pages].flatMap(
    ([path, { body }]) => body.match(pattern)?.map((text) => `${path}: ${text}`) ?? [],
  );
const around = (words) => new RegExp(`.{0,60}(?:${words}).{0,60}`, "g");

function heldOut(answer, more) {
  const cases = [0, 1, 2].map((n) => ({
    id: `h${n}`,
    input: `${WORD} ${n}`,
    [`${WORD}s`]: `${WORD} group ${n % 2}`,
    a: `${answer} ${WORD} ${n}`,
    b: `no ${WORD}`,
  }));
  const variants = { one: { column: "a" }, two: { column: "b" } };
  const check = { id: `${WORD}-check`, contains: `yes ${WORD}` };
  return { heldOut: true, variants, cases, expect: check, groupBy: `${WORD}s`, ...more };
}

test("held-out cases show on no page, and no search, filter or group tells of them", async () => {
  const { folder, run, get, listed } = await project();
  await acceptBaseline(folder, await run(heldOut("yes")));
  const { path } = await run(heldOut("maybe"));
  const shard = await run(undefined, { shard: { index: 1, count: 1 } });
  const crash = { command: ["sh", "-c", "cat >&2; kill -9 $$"] };
  await run({
    heldOut: true,
    target: crash,
    confinement: false,
    cases: [{ input: WORD }],
    expect: { contains: WORD },
  });

  const pages = await everyPage(get, [
    "/",
    `${path}/compare?with=baseline`,
    `${path}/cases?variant=two`,
  ]);
  expect([...pages.keys()]).toContain(`${path}/compare?with=baseline&id=h0`);
  expect([...pages].filter(([, { status }]) => status !== 200)).toEqual([]);
  expect(leaks(pages, around(WORD))).toEqual([]);
  for (const cases of [`${path}/cases?`, `${path}/cases?variant=two&`, `${shard.path}/cases?`]) {
    expect(await listed(`${cases}search=${WORD}`)).toEqual([]);
    expect(await listed(`${cases}failed=${WORD}-check`)).toEqual([]);
    expect((await get(`${cases}by=${WORD}s`)).body).toBe((await get(cases)).body);
  }
  expect(await listed(`${path}/cases?search=h1`)).toEqual(["h1"]);
});

test("a run from before the cases were held out does not give them away in a comparison", async () => {
  const { run, get } = await project();
  const open = await run(heldOut("yes", { heldOut: false }));
  const { path } = await run(heldOut("maybe"));
  const starts = [`${path}/compare?with=${open.id}`, `${path}/compare?with=${open.id}&id=h0`];
  const pages = new Map(await Promise.all(starts.map(async (one) => [one, await get(one)])));
  expect(pages.get(starts[1]).text).toContain("It is held out");
  expect(leaks(pages, around(WORD))).toEqual([]);
});

test("a long form's held-out step, check and defect show on no page", async () => {
  const folder = exampleWith(WITHOUT_RUBRIC, {
    "evaluation.json": {
      trials: 1,
      confinement: false,
      heldOutProbes: ["P-003"],
      partitionPlan: { developmentOnlySteps: [], heldOutPlan: "corpus/held-out/plan.json" },
    },
    "policy/scoring-policy.json": { minimumTrialCount: 1 },
    [DEFECT_PROBE]: { "defects.0.summary": `A ${WORD} defect.` },
  });
  const [step] = JSON.parse(readFileSync(join(folder, "contract.json"))).interactionPlan;
  const operands = [{ pointer: `/interactions/${WORD}/stdout/fee` }, { literal: 987654 }];
  writeFiles(folder, {
    "corpus/held-out/plan.json": {
      schemaVersion: 1,
      interactionPlan: [
        { ...step, stepId: WORD, inputBinding: { stdin: { total: { literal: 1.987654 } } } },
      ],
      oracles: [{ id: "O-009", check: { op: "equality", operands } }],
      behaviorOracles: { "B-002": ["O-009"] },
    },
  });
  const { run, get, listed } = await project(folder);
  const { path, directory } = await run();
  expect(readFileSync(join(directory, "trials.jsonl"), "utf8")).toContain("987654");
  const pages = await everyPage(get, ["/"]);
  expect(pages.get(`${path}/case?id=P-001`).text).toContain("Shipping is free");
  expect(leaks(pages, around(`${WORD}|987654`))).toEqual([]);
  for (const query of ["search=987654", "search=costs", "failed=O-009"])
    expect(await listed(`${path}/cases?${query}`), query).toEqual([]);
});

test("users' text stays text on every page, and viewing writes nothing", async () => {
  const { folder, run, get } = await project();
  const markup = `"'><x-tag hx-get=/>&?#%`;
  const evaluation = (answer) => ({
    variants: { one: { column: "a" }, two: { column: "b" } },
    cases: [{ id: markup, input: markup, [markup]: markup, a: answer + markup, b: markup }],
    expect: { contains: `yes${markup}` },
  });
  await acceptBaseline(folder, await run(evaluation("yes")));
  const { path } = await run(evaluation("no"));
  const files = () =>
    readdirSync(folder, { recursive: true }).map((name) => [
      name,
      statSync(join(folder, name)).ctimeMs,
    ]);
  const before = files();
  const asked = ["search", "result", "failed", "by"].map(
    (key) => `${path}/cases?${key}=${encodeURIComponent(markup)}`,
  );
  const pages = await everyPage(get, ["/", `${path}/compare?with=baseline`, ...asked]);
  expect([...pages].filter(([, { status }]) => status !== 200)).toEqual([]);
  expect(leaks(pages, around("&lt;x-tag")).length).toBeGreaterThan(10);
  expect(leaks(pages, around("<x-tag"))).toEqual([]);
  expect(files()).toEqual(before);
});

test("no file is served by its path, and no run of another evaluation", async () => {
  const { run, get, rows } = await project();
  const own = await run(refunds(4));
  const other = await run(refunds(2), { file: "tone.yaml" });
  expect(await rows()).toHaveLength(1);
  for (const path of [
    "/evaluation.yaml",
    `${own.path}/trials.jsonl`,
    "/assets/../evaluation.yaml",
    "/runs/..%2f..",
    `/runs/..%2fruns%2f${own.id}`,
    `${own.path}/compare?with=../runs/${own.id}`,
    other.path,
    `${other.path}/case?id=r0`,
    `${own.path}/compare?with=${other.id}`,
  ])
    expect((await get(path)).status, path).toBe(404);
});

test("a link that leads out of the runs is named, and not followed", async () => {
  const { folder, run, get, rows } = await project();
  const outside = tempFolder();
  const [linked, withLink, own] = [await run(refunds(4)), await run(), await run()];
  cpSync(own.directory, join(outside, "baseline"), { recursive: true });
  symlinkSync(join(outside, "baseline"), join(folder, "baseline"));
  for (const [at, path] of [linked.directory, join(withLink.directory, "trials.jsonl")].entries()) {
    renameSync(path, join(outside, `${at}`));
    symlinkSync(join(outside, `${at}`), path);
  }
  expect((await rows()).filter((row) => /Damaged .*is a link/.test(row))).toHaveLength(3);
  for (const id of [linked.id, withLink.id, "baseline"]) {
    expect((await get(`/runs/${id}/cases`)).status).toBe(422);
    expect((await get(`${own.path}/compare?with=${id}&id=r0`)).text).toContain(
      "The other run cannot be read",
    );
  }
});
