import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import {
  excerpt,
  formatCommand,
  formatCost,
  formatDuration,
  formatInterval,
  formatList,
  formatNumber,
  formatPercent,
  formatRateAndMinimum,
  formatSigned,
  formatTokens,
  plural,
  truncate,
} from "./index.js";

test("a percentage never rounds to all or none", () => {
  expect([0, 0.0001, 0.828, 0.95, 0.9999, 1, null].map(formatPercent)).toEqual([
    "0%",
    "<0.1%",
    "82.8%",
    "95%",
    ">99.9%",
    "100%",
    "n/a",
  ]);
});

test("numbers carry a sign only when they are not zero", () => {
  expect(formatNumber(-0.001)).toBe("0.00");
  expect(formatSigned(0.001)).toBe("0.00");
  expect(formatInterval([-4.52, 10.66], formatSigned)).toBe("-4.52 to +10.66");
});

test("rounding carries into the next unit", () => {
  expect([340, 999.6, 4200, 59_600, 185_000, 3_599_900].map(formatDuration)).toEqual([
    "340ms",
    "1s",
    "4.2s",
    "1m 00s",
    "3m 05s",
    "1h 00m",
  ]);
  expect([1, 12_345, 999_999].map(formatTokens)).toEqual(["1 token", "12.3k tokens", "1M tokens"]);
  expect(plural(1_234_567, "case")).toBe("1,234,567 cases");
});

test("a small cost does not look free", () => {
  expect([0, 0.00001, 0.0042, 1.239].map(formatCost)).toEqual([
    "$0.00",
    "<$0.0001",
    "$0.0042",
    "$1.24",
  ]);
});

test("a long list counts what it leaves out", () => {
  const names = ["a", "b", "c"];
  expect([formatList(names, 3), formatList(names, 2), formatList(names, 5, 9)]).toEqual([
    "a, b, c",
    "a, b and 1 more",
    "a, b, c and 6 more",
  ]);
});

test("an excerpt is one line and splits no character", () => {
  expect(excerpt(" a\n b ")).toBe("a b");
  expect(excerpt("ab😀😀😀", 6)).toBe("ab😀…");
});

test("a command survives being pasted into a shell", () => {
  const words = ["my evals/it's", "$HOME", "", "*", "--flag=1"];
  const printed = execFileSync("sh", ["-c", formatCommand("printf", "%s\\n", ...words)]);
  expect(String(printed)).toBe(`${words.join("\n")}\n`);
});

test.each([
  [28 / 60, 0.5, ["46.7%", "50%"]],
  [0.8, 0.8, ["80%", "80%"]],
  [0.7996, 0.8, ["79.96%", "80%"]],
  [2 / 3, 0.667, ["66.67%", "66.7%"]],
  [0.80021, 0.80024, ["80.021%", "80.024%"]],
])("a rate of %d reads as its minimum of %d only if it meets it", (rate, minimum, texts) => {
  expect(formatRateAndMinimum(rate, minimum)).toEqual(texts);
});

test("truncating keeps white space, and whole characters", () => {
  expect([truncate("a  b\n"), truncate("ab😀cd", 4)]).toEqual(["a  b\n", "ab…"]);
});
