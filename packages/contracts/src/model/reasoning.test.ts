import { expect, test } from "vitest";
import { answerIn } from "./reasoning.js";

test.each([
  "\x1b[2m<think>Lyon?</think>\x1b[0mParis",
  "\x1b[90mThinking...\nLyon?\n...done thinking.\n\n\x1b[0mParis\n",
  "<seed:think>Lyon?</seed:think>Paris",
  "analysisLyon? No.assistantfinalParis",
])("a program that prints %j answers Paris", (output) => {
  expect(answerIn(output, undefined)).toBe("Paris");
});
