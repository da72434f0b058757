import { expect, test } from "vitest";
import { formatPoints } from "./difference-wording.js";

test("a half rounds away from zero, wherever the arithmetic has left it", () => {
  const points = [100 * (0.3 - 0.1575), 14.249999999999998, -14.249999999999998, -0.01, 0, null];
  expect(points.map(formatPoints)).toEqual(["+14.3", "+14.3", "-14.3", "0.0", "0.0", "n/a"]);
});
