import { expect, test } from "vitest";
import { evaluate } from "../index.js";
import { echo } from "./evaluate.fixtures.js";

test("evaluate() gives groups, counts a case without a cluster by itself, and hides a secret", async () => {
  const key = "sk-live-4f9a8b7c6d5e4f3a2b1c";
  const run = await evaluate({
    env: { SHOP_API_KEY: key },
    target: echo,
    trials: 2,
    groupBy: "account",
    clusterBy: "customer",
    cases: [
      { input: "yes", account: key, customer: "Ann" },
      { input: "no", account: key, customer: "ann " },
      { input: "yes" },
      { input: "yes" },
    ],
    expect: { equals: "yes" },
  });
  expect(run).toMatchObject({
    passRate: 0.75,
    clusters: 3,
    everyTrial: { trials: 2, passRate: 0.75 },
    groups: [
      { value: "[redacted]", cases: 2, clusters: 1, passRate: 0.5 },
      { value: null, cases: 2, clusters: 2, passRate: 1 },
    ],
  });
});
