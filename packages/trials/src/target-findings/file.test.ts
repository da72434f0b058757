import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { ABSENT_RUN, authoring, CLEAN, FIXED, quotes, shop } from "./findings.fixtures.js";

const NOTED = authoring({ record: "notes.md", excerpt: "Sundays\nare unclear" });
const NOTES = { "notes.md": "# Notes\r\nSundays\r\nare unclear.\r\n" };
const handedTo = (handoff) => ({ ...NOTED, disposition: { decision: "new-pr", handoff } });
const quoting = (record) => authoring({ record, excerpt: "e" });

test.each([
  [[{ ...NOTED, id: "T-1" }], "[schema] findings[0].id"],
  [[{ ...NOTED, owner: "me" }], "has no key owner"],
  [[{ ...NOTED, summary: " " }], "must not be blank"],
  [[{ ...NOTED, disposition: { decision: "declined" } }], "disposition.reason: is required"],
  [[{ ...NOTED, disposition: { decision: "later" } }], "must be undecided, declined"],
  [[{ ...NOTED, target: { artifact: "../x", change: "y" } }], "[schema] findings[0].target"],
  [[{ ...NOTED, source: "process-finding" }], "needs the keys run, score, probe, finding"],
  [[{ ...NOTED, source: "behavior-failure" }], "may be null only"],
  [[{ ...NOTED, behaviorId: "says-monday" }], "[reference] findings[0].behaviorId"],
  [[authoring({ ...NOTED.evidence, trials: [1] })], "needs run and probe beside it"],
  [[authoring({ ...NOTED.evidence, run: "../x" })], "must be a run's ID"],
  [[authoring({ ...NOTED.evidence, probe: "P-001" })], "[reference] findings[0].evidence.probe"],
  [[NOTED, { ...NOTED, id: "T-001" }], "[duplicate-id] findings[1].id"],
  [
    [
      { ...NOTED, id: "T-1000" },
      { ...NOTED, id: "T-999" },
    ],
    "T-999 follows T-1000",
  ],
  [[authoring({ record: "notes.md", excerpt: "Mondays" })], "does not contain the excerpt"],
  [[quoting("missing.md")], "must be a regular file"],
  [[quoting("../notes.md")], "must be a relative path"],
  [[quoting("/notes.md")], "must be a relative path"],
  [[quoting("target-findings.json")], "is a findings file"],
  [[handedTo("target-findings.json")], "is a findings file"],
  [[handedTo("others.md")], "does not name T-001"],
  [[handedTo("evaluator/notes.md")], "is part of the evaluation"],
])("a faulty finding is named with its place (%#)", async (findings, fault) => {
  const p = shop({}, { ...NOTES, "others.md": "T-0010, XT-001 and T-001b" });
  expect(await p.faults(...findings)).toContain(fault);
});

test("a record may have other line ends, and a handoff names the ID in any markup", async () => {
  const p = shop({}, { ...NOTES, "target-handoff.md": "## _T-001_: Sundays" });
  expect(await p.ready(handedTo("target-handoff.md"))).toEqual(CLEAN);
});

test("the file is of this evaluation, and is JSON", async () => {
  const p = shop();
  p.write({ "target-findings.json": { schemaVersion: 1, evaluationId: "other", findings: [] } });
  expect((await p.review()).problems).toEqual([expect.stringContaining("must be shop")]);
  p.write({ "target-findings.json": "{" });
  expect(await p.review({ ready: true })).toMatchObject({ problems: [expect.any(String)] });
});

test("no link leads out of the folder, and nothing held out is quoted", async () => {
  const p = quotes({
    "evaluation.json": { heldOutProbes: ["P-003"] },
    "corpus/held-out/notes.md": "secret",
  });
  symlinkSync(tempFolder(NOTES), join(p.folder, "linked"));
  expect(await p.faults(quoting("linked/notes.md"))).toContain("through no link");
  for (const record of [
    "corpus/held-out/notes.md",
    "probes/P-003.probe.json",
    "mutations/M-001.mutation.json",
  ])
    expect(await p.faults(quoting(record))).toContain("is held out");
});

test("nor are a sibling's held-out cases, while a held-out evaluation may quote a note", async () => {
  const p = shop({}, { "notes.md": `<!-- tea-evaluate -->\n${NOTES["notes.md"]}` });
  p.write({
    "later.yaml": {
      ...p.evaluation,
      heldOut: true,
      cases: "later.csv",
      rubrics: { kind: { labels: "kind.csv" } },
    },
    "kind.csv": "output,label\nClosed on holidays,pass\n",
    "later.csv": "input\nholiday\n",
  });
  for (const record of ["later.csv", "kind.csv"])
    expect(await p.faults(authoring({ record, excerpt: "holiday" }))).toContain("is held out");
  p.edit({ heldOut: true });
  expect(await p.faults(NOTED)).toBe("");
});

test.each([
  ["undecided", "T-001 is undecided"],
  ["this-pr", "T-001 has no measurement"],
])("a finding that is only %s warns, until it must be ready", async (decision, text) => {
  const p = shop({}, NOTES);
  p.record({ ...NOTED, disposition: { decision } });
  const said = [expect.stringContaining(text)];
  expect(await p.review()).toEqual({ problems: [], warnings: said });
  expect(await p.review({ ready: true })).toEqual({ problems: said, warnings: [] });
});

test("a scored run calls for the file, of which only a long form is reminded", async () => {
  const missing = [expect.stringContaining("is missing")];
  const short = shop({}, FIXED);
  expect(await short.review({ ready: true })).toEqual({
    problems: [],
    warnings: [expect.stringContaining("no run is scored")],
  });
  await short.run();
  expect(await short.review()).toEqual(CLEAN);
  expect((await short.review({ ready: true })).problems).toEqual(missing);
  expect(await short.ready()).toEqual(CLEAN);

  expect(await quotes().review()).toEqual(CLEAN);
  const run = `runs/${ABSENT_RUN}`;
  for (const ofOriginal of [
    { "baseline/baseline.json": { schemaVersion: 1 } },
    { [`${run}/run.json`]: "{}", [`${run}/scores/${ABSENT_RUN}/score.json`]: "{}" },
  ])
    expect(await quotes(ofOriginal).review()).toEqual({ problems: [], warnings: missing });
});

test("findings and handoffs are no part of what a run tests, and hide nothing else", async () => {
  const p = shop({}, { ...NOTES, "lib/extra.txt": "T-003" });
  const tested = async () => {
    const { evaluationDigest, provenance } = (await p.run()).stored.manifest;
    return { evaluationDigest, provenance };
  };
  const first = await tested();
  p.write({ "target-handoff.md": "T-001", "tone.target-findings.json": "{", "next.md": "T-001" });
  p.record(handedTo("next.md"));
  expect(await tested()).toEqual(first);
  p.record(handedTo("next.md"), handedTo("rules.txt"), handedTo("lib"));
  expect(await tested()).toEqual(first);
});
