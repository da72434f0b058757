import { expect, test } from "vitest";
import { casesOf, refusalOf } from "./load.fixtures.js";

const BASE = { target: { command: "cat" }, expect: { contains: "ok" } };

test("values that differ only in case or spacing are one, and an empty cell is none", async () => {
  const cases = await casesOf(
    { ...BASE, cases: "c.csv", groupBy: "Tier", clusterBy: "{{customer}}" },
    { "c.csv": "input,tier,customer\na,Gold  Plus,007\nb, gold plus ,7\nc, ,\n" },
  );
  expect(cases.map(({ group, cluster }) => [group, cluster])).toEqual([
    ["Gold Plus", "007"],
    ["Gold Plus", "7"],
    [undefined, undefined],
  ]);
});

test("an inline case may have the column, or a path into it, and need not", async () => {
  const cases = [{ input: "a", user: { plan: "pro" } }, { input: "b", user: {} }, { input: "c" }];
  const read = await casesOf({ ...BASE, cases, groupBy: "user.plan" });
  expect(read.map(({ group }) => group)).toEqual(["pro", undefined, undefined]);
});

test.each([
  [{ clusterBy: "custmer" }, /^[^\n]*clusterBy: no case gives .* did you mean customer\?[^\n]*$/],
  [{ groupBy: "note" }, /groupBy: note is empty or missing in every case/],
  [{ groupBy: "customer.plan" }, /customer.plan is empty or missing/],
  [{ groupBy: "tags" }, /tags holds a list .* such as tags\[0\]/],
])("refuses %j", async (keys, message) => {
  const cases = [{ input: "a", customer: "c", note: " ", tags: ["x"] }];
  expect(await refusalOf({ ...BASE, cases, ...keys })).toMatch(message);
});
