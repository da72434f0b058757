import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { mapConcurrently } from "./promises.js";

/** Items 0 to 4, two at a time, each of which ends when the test says so. */
function pool() {
  const [started, told] = [[], []];
  const work = (item) => new Promise((resolve, reject) => started.push({ item, resolve, reject }));
  const all = mapConcurrently([0, 1, 2, 3, 4], 2, work, (result) => told.push(result));
  const outcome = { value: "pending" };
  all.then(String, (error) => error.message).then((value) => Object.assign(outcome, { value }));
  const end = async (at, error?) => {
    if (error) started[at].reject(error);
    else started[at].resolve(at);
    await setImmediate();
  };
  return { started, told, outcome, end };
}

test("a pool keeps its limit, and gives results in the items' order", async () => {
  const { started, told, outcome, end } = pool();
  await end(1);
  expect([started.length, told]).toEqual([3, []]);
  for (const at of [0, 3, 4, 2]) await end(at);
  expect([told, outcome.value]).toEqual([[0, 1, 2, 3, 4], "0,1,2,3,4"]);
});

test("after a failure a pool starts nothing, and loses no result that was under way", async () => {
  const { started, told, outcome, end } = pool();
  await end(0, new Error("no space"));
  expect(outcome.value).toBe("pending");
  await end(1);
  expect([started.length, told, outcome.value]).toEqual([2, [1], "no space"]);
});

test("a pool without a worker is refused", async () => {
  await expect(mapConcurrently([1], Number.NaN, async () => 1)).rejects.toThrow("1 or more");
});
