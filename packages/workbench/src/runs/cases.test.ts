import { formatInterval, formatPercent } from "@plumbline/display";
import { reportComparison, runJson } from "@plumbline/reports";
import { acceptBaseline, compareRuns } from "@plumbline/runs";
import { expect, test } from "vitest";
import { Search } from "../data/search.js";
import { linksIn, project, refunds } from "./runs.fixtures.js";

test("cases are paged with failures first, and filtered by result and by what failed", async () => {
  const { run, get, listed } = await project();
  const checks = [
    { id: "verdict", contains: "accepted" },
    { id: "not-ten", contains: "-10", not: true },
  ];
  const { path } = await run(refunds(60, (n) => n % 20 === 7, { expect: checks }));
  const [first, second] = [await listed(`${path}/cases`), await listed(`${path}/cases?page=2`)];
  expect(first.slice(0, 5)).toEqual(["r7", "r10", "r27", "r47", "r0"]);
  expect([first.length, new Set([...first, ...second]).size]).toEqual([50, 60]);
  expect(await listed(`${path}/cases?result=failed`)).toEqual(["r7", "r10", "r27", "r47"]);
  expect(await listed(`${path}/cases?failed=not-ten&result=&page=x`)).toEqual(["r10"]);
  const none = await get(`${path}/cases?result=other`);
  expect(none.text).toMatch(/0 of 60 cases .* other .*No case matches/);
});

test("a search finds every word in the ID, the input or the answer", async () => {
  const { run, get, listed } = await project();
  const evaluation = refunds(12);
  evaluation.cases[0].output = "accepted\n  CAFE\u0301 (50%)";
  const { path } = await run(evaluation);
  const found = (words) => listed(`${path}/cases?search=${encodeURIComponent(words)}`);
  expect(await found("R11")).toEqual(["r11"]);
  expect(await found('"order 5"')).toEqual(["r5"]);
  expect(await found("parcel-1 UNSURE")).toEqual(["r11"]);
  expect(await found('"accepted café" (50%')).toEqual(["r0"]);
  expect(await found(".*")).toEqual([]);
  expect((await get(`${path}/case?id=r7`)).text).toMatch(/Refund order 7 .*unsure about parcel-7/);
  expect((await get(`${path}/case?id=r99`)).status).toBe(404);
});

test("a search finds the texts that memory has no room for", async () => {
  const items = ["one fish", "two birds", "red fish", "blue fish"];
  const room = { characters: 20, signal: new AbortController().signal };
  expect(await new Search(items, String, room).find("fish")).toEqual([
    "one fish",
    "red fish",
    "blue fish",
  ]);
  expect(room.characters).toBe(3);
});

test("any column groups as `groupBy` would have, whatever the filters", async () => {
  const { run, get, listed } = await project();
  const evaluation = refunds(12);
  evaluation.cases[3].desk = " odd ";
  evaluation.cases[4].desk = "";
  const { path } = await run(evaluation);
  const { groups } = runJson(await run({ ...evaluation, groupBy: "desk" }));
  const grouped = await get(`${path}/cases?by=desk`);
  expect(groups).toHaveLength(3);
  for (const { value, cases, passRate, interval95 } of groups) {
    const size = `${cases} case${cases > 1 ? "s" : ""}`;
    expect(grouped.text).toContain(
      `${value ?? "(empty)"} ${size} ${formatPercent(passRate)} ${formatInterval(interval95)}`,
    );
  }
  const [odd] = linksIn(grouped.body).filter((link) => link.includes("group="));
  expect(await listed(odd)).toEqual(["r3", "r7", "r11", "r1", "r5", "r9"]);
  expect((await get(`${path}/cases?by=desk&result=failed`)).text).toContain(
    "Odd 3 matching, among 6 cases 50%",
  );
});

test("a run is held against the baseline or another run, as `compare` holds it", async () => {
  const { folder, run, get, listed } = await project();
  const unnamed = (evaluation) => ({
    ...evaluation,
    cases: evaluation.cases.map(({ id, ...one }) => one),
  });
  const before = await run(unnamed(refunds(8)));
  await acceptBaseline(folder, before);
  const later = unnamed(refunds(8, (n) => n === 0 || n === 7));
  const after = await run({ ...later, cases: later.cases.toReversed() });
  const chosen = await run(undefined, { caseIds: ["case-1"] });

  const { summary } = reportComparison(compareRuns(before, after), after);
  for (const query of ["", `?with=${before.id}`])
    expect((await get(`${after.path}/compare${query}`)).text).toContain(
      summary.replace("compared, ", ""),
    );
  expect(await listed(`${after.path}/compare`)).toEqual(["case-8", "case-5"]);
  expect(await listed(`${after.path}/compare?result=improved`)).toEqual(["case-5"]);
  // The case has moved, so its ID in the baseline is another.
  expect((await get(`${after.path}/compare?with=baseline&id=case-8`)).text).toMatch(
    /The baseline of .*: passed .*accepted parcel-0 .*This run: failed .*unsure about parcel-0/,
  );
  expect((await get(`${chosen.path}/compare`)).text).toContain(
    "Not comparable this run tried only some cases",
  );
  const shard = await run(undefined, { shard: { index: 1, count: 2 } });
  expect((await get(`${after.path}/compare?with=${shard.id}`)).text).toContain(
    "Not comparable The other run has no verdict",
  );
});

test("the earlier run is always the one compared from, and only the baseline is called so", async () => {
  const { folder, run, get } = await project();
  const first = await run(refunds(8, () => false));
  const edited = refunds(9, undefined, {
    expect: [{ contains: "accepted" }, { contains: "parcel" }],
  });
  edited.cases[0].input = "Another question";
  const second = await run(edited);
  const { text, body } = await get(`${first.path}/compare`);
  expect(text).toMatch(/from this run to the later run of .*Regressed/);
  expect(text).toContain("this run lacks 1 of the later run's cases");
  expect(text.match(/the input changed/g)).toHaveLength(1);
  expect(text).not.toMatch(/baseline|`/);
  expect(body).toContain("<code>contains: &quot;accepted&quot;</code>");
  expect((await get(`${first.path}/compare?with=${second.id}&id=r3`)).text).toMatch(
    /This run: passed .*The later run of .*: failed/,
  );
  await acceptBaseline(folder, first);
  for (const path of [first.path, "/runs/baseline"])
    expect((await get(`${path}/compare`)).text).toMatch(/this run \(the baseline\) to .*Regressed/);
});

test("search folds letters as readers do, takes an open quote, and reads whole transcripts", async () => {
  const { run, listed } = await project();
  const evaluation = refunds(3);
  evaluation.cases[0].output = "To İstanbul, Große Straße";
  evaluation.cases[1].toolCalls = [
    { name: "lookup", arguments: { town: "Oslo" }, result: { state: "shipped" } },
  ];
  evaluation.cases[2].context = ["Returns take a fortnight"];
  const { path } = await run(evaluation);
  const found = (search) => listed(`${path}/cases?${new URLSearchParams({ search })}`);
  for (const search of ["istanbul", "STRASSE", '"große stra', 'straße "'])
    expect(await found(search)).toEqual(["r0"]);
  expect(await found("lookup oslo shipped")).toEqual(["r1"]);
  expect(await found("fortnight")).toEqual(["r2"]);
});

test("each variant has its own cases, and is held against the first", async () => {
  const { run, get, listed } = await project();
  const { path } = await run({
    variants: { old: { column: "a" }, new: { column: "b" }, other: { column: "c" } },
    cases: [
      { id: "same", input: "p", a: "yes", b: "yes", c: "never" },
      { id: "fixed", input: "q", a: "nay", b: "yes indeed", c: "never" },
    ],
    expect: { contains: "yes" },
  });
  expect(await listed(`${path}/cases?result=failed`)).toEqual(["fixed"]);
  expect(await listed(`${path}/cases?result=failed&variant=new`)).toEqual([]);
  expect(await listed(`${path}/cases?search=indeed&variant=new`)).toEqual(["fixed"]);
  expect((await get(`${path}/case?id=fixed&variant=new`)).text).toContain("yes indeed");
  expect(await listed(`${path}/compare`)).toEqual(["fixed", "same"]);
  const { text } = await get(`${path}/compare?with=variant:new`);
  expect(text).toMatch(/old: failed nay .*new: passed yes indeed/);
  expect(text).not.toContain("never");
  for (const rest of ["cases?variant=none", "compare?with=variant:none"])
    expect((await get(`${path}/${rest}`)).status).toBe(404);
});
