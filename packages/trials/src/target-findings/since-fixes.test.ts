import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLEAN, caseOf, FIXED, measured, quotes, shop } from "./findings.fixtures.js";

const BROKEN_AGAIN = { "rules.txt": "open yes\nsunday never\n" };
const saying = (text) => [expect.stringContaining(text)];

async function fixedIn(p, fix = FIXED) {
  const before = await p.run();
  p.write(fix);
  const fixed = measured(before.candidates[0], before, await p.run());
  return { p, before, fixed };
}

test("a failure that is back is not ready, until a whole run is free of it", async () => {
  const { p, fixed } = await fixedIn(shop());
  p.write(BROKEN_AGAIN);
  const { run, candidates } = await p.run();
  const back = saying(`T-001 is back: case sunday of clean fails again in run ${run}`);
  expect(await p.ready(fixed)).toEqual({ problems: back, warnings: saying("about says-sunday") });
  expect((await p.ready(fixed, candidates[0])).problems).toEqual(back);
  expect(await p.faults(fixed)).toBe("");
  p.write(FIXED);
  await p.run({ caseIds: ["sunday"] });
  expect((await p.ready(fixed)).problems).toEqual(back);
  await p.run();
  expect(await p.ready(fixed)).toEqual(CLEAN);
});

test("a run of one case shows that it is back, and earlier outputs do not", async () => {
  const { p, before, fixed } = await fixedIn(shop());
  await p.run({ outputsOf: before.run });
  expect((await p.ready(fixed)).problems).toEqual([]);
  p.write(BROKEN_AGAIN);
  await p.run({ caseIds: ["sunday"] });
  expect((await p.ready(fixed)).problems).toEqual(saying("is back"));
});

test("another failure of the same case neither counts as it nor hides it", async () => {
  const checks = [...caseOf("sunday").expect, { id: "polite", contains: "please" }];
  const { p, fixed } = await fixedIn(shop({ cases: [{ ...caseOf("sunday"), expect: checks }] }));
  await p.run();
  expect((await p.ready(fixed)).problems).toEqual([]);
  p.write(BROKEN_AGAIN);
  await p.run();
  expect((await p.ready(fixed)).problems).toEqual(saying("is back"));
});

test("a held-out case that is back is not named", async () => {
  const { p, fixed } = await fixedIn(shop({ heldOut: true }));
  p.write(BROKEN_AGAIN);
  await p.run();
  const review = await p.ready(fixed);
  expect(review.problems).toEqual(saying("is back: clean fails"));
  expect(JSON.stringify(review)).not.toContain("sunday");
});

test("with no run since, an undone fix is not ready, and any other change warns", async () => {
  const { p, fixed } = await fixedIn(shop());
  const changed = { problems: [], warnings: saying("changed since run") };
  p.edit({ target: { command: "sh shop.sh", env: ["CALLS"] } });
  expect(await p.ready(fixed)).toEqual(changed);
  p.edit({});
  p.write({ "rules.txt": "open yes\nsunday no\n" });
  expect((await p.ready(fixed)).problems).toEqual(saying("the fix of T-001 is undone"));
  p.write({ ...FIXED, "README.md": "A shop." });
  expect(await p.ready(fixed)).toEqual(changed);
  await p.run();
  expect(await p.ready(fixed)).toEqual(CLEAN);
});

test("a git workspace is compared by its commit, and a run of another partition clears nothing", async () => {
  const p = quotes({ "evaluation.json": { workspace: { kind: "git" }, heldOutProbes: ["P-003"] } });
  const root = dirname(p.folder);
  const git = (line) => execFileSync("sh", ["-c", line], { cwd: root });
  const program = readFileSync(join(root, "bin/quote.mjs"), "utf8");
  const commit = (text) => {
    p.write({ "../bin/quote.mjs": text });
    git("git add bin && git -c user.name=t -c user.email=t@t.test commit -qm x");
  };
  const broken = program.replace(/FREE_FROM = \d+/, "FREE_FROM = 60");
  git("git init -q && git add -A");
  commit(broken);
  const before = await p.run();
  commit(program);
  const fixed = measured(before.candidates[0], before, await p.run());
  expect(await p.ready(fixed)).toEqual(CLEAN);
  p.write({ "../bin/quote.mjs": broken });
  expect(await p.ready(fixed)).toEqual({ problems: [], warnings: saying("uncommitted changes") });
  commit(broken);
  expect((await p.ready(fixed)).problems).toEqual(saying("is undone"));
  await p.run({ partition: "development" });
  commit(program);
  await p.run({ partition: "held-out" });
  expect((await p.ready(fixed)).problems).toEqual(saying("is back"));
});

test("a run in which the call fails does not show that the failure is gone", async () => {
  const sunday = { ...caseOf("sunday"), expect: [{ id: "never-no", not: { contains: " n" } }] };
  const { p, fixed } = await fixedIn(shop({ cases: [sunday] }));
  p.write(BROKEN_AGAIN);
  await p.run();
  p.write({ "rules.txt": "" });
  await p.run();
  expect((await p.ready(fixed)).problems).toEqual(saying("is back"));
});
