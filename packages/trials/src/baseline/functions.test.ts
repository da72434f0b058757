import { compareRuns, RunFolder, readRun, scoreRecords } from "@plumbline/runs";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { evaluate } from "../index.js";

async function runOf(more, check) {
  const folder = tempFolder();
  const target = () => ({ output: "Refunded.", ...more });
  const cases = [{ id: "refund", input: "Refund?" }];
  const { runDirectory } = await evaluate({ target, cases, expect: [check], folder });
  const run = await readRun(await RunFolder.open(runDirectory));
  return { ...run, score: scoreRecords(run) };
}

const LOOKED_UP = { toolCalls: [{ name: "lookup", arguments: {} }] };

test("the same words at a higher cost are a regression of the function that reads the cost", async () => {
  const check = ({ usage }) => usage.outputTokens < 10;
  const costing = (outputTokens) => runOf({ usage: { inputTokens: 1, outputTokens } }, check);
  expect(compareRuns(await costing(5), await costing(50)).regressions).toHaveLength(1);
});

test("the same words after other tool calls are another answer to an edited function", async () => {
  const baseline = await runOf(LOOKED_UP, ({ toolCalls }) => toolCalls.length > 0);
  const run = await runOf({ toolCalls: [] }, ({ toolCalls }) => toolCalls.length === 1);
  expect(compareRuns(baseline, run).undecided).toHaveLength(1);
});
