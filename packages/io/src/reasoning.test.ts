import { expect, test } from "vitest";
import { withoutReasoning } from "./reasoning.js";

const analysis = "<|channel|>analysis<|message|>Lyon? No.<|end|><|start|>assistant";

test.each([
  "<think>Lyon? No.</think>\nParis",
  "\n <THINKING>Lyon?</THINKING>Paris\n",
  "<reasoning>\nLyon?\n</reasoning>\n\nParis",
  "<think></think>Paris",
  "<think>Lyon?</think>\n<think>Nice?</think> Paris",
  "<think>I end with `</think>`, then say Lyon? No.</think>Paris",
  "<think>```\nLyon</think>Paris",
  "Lyon? No.</think>Paris",
  "It may be Lyon, or not </think>\n\nParis",
  "Lyon? No. </think> Paris",
  "</think>\n\nParis",
  "Paris\n<think>Or Lyon?</think>",
  "Paris\n<think>Or Lyon",
  "[THINK]Lyon?[/THINK]Paris",
  "◁think▷Lyon?◁/think▷Paris",
  "<|channel>thought\nLyon?<channel|>Paris",
  `${analysis}<|channel|>final<|message|>Paris<|return|>`,
  `<|start|>assistant${analysis}<|channel|>final <|constrain|>text<|message|>Paris`,
  "Lyon? No.<|end|><|start|>assistant<|channel|>final<|message|>Paris",
  "analysisLyon? No.assistantfinalParis",
  "Thinking...\nLyon? No.\n...done thinking.\n\nParis",
])("the answer of %j is Paris", (text) => {
  expect(withoutReasoning(text)).toBe("Paris");
});

test.each([
  "<think>It must be Paris",
  "<think>It must be Paris.</think>\n",
  "It must be Paris.\n</think>",
  "<|channel|>analysis<|message|>It must be Paris",
  `${analysis}<|channel|>commentary to=functions.map<|message|>{"city":"Paris"}<|call|>`,
])("%j holds no answer", (text) => {
  expect(withoutReasoning(text)).toBe("");
});

test.each([
  " Paris \n",
  "Some models reason inside <think> tags.",
  "Put notes between <think> and </think>\nand the answer after them.",
  "Write <think>your notes</think> first.",
  "<think> is a tag, and so is </think>.",
  "<think>...</think> wraps a model's notes.",
  "The notes end at </think>, and the answer follows.",
  "The notes end with </think>",
  'Split the text at "</think>" first.',
  "Split at `</think>`\nand keep the rest.",
  "Like so:\n<think>\nnotes\n</think>\nanswer",
  "```xml\n<think>notes</think>\n```",
  '{"text":"Done.</think>More. <think>x"}',
  '<result>\n<reasoning lang="en">Because.</reasoning>\n<city>Paris</city>\n</result>',
  "Paris.\n<reasoning>It is the capital.</reasoning>",
  "Harmony marks it with <|channel|>final<|message|> in the stream.",
  "analysis shows that it is Paris",
])("%j is all answer", (text) => {
  expect(withoutReasoning(text)).toBe(text);
});

test.each(["<think>a</think>", "a </think> b", "<think> is ", "`", "<|channel|>final"])(
  "a flood of %j is read in one pass",
  (piece) => {
    expect(withoutReasoning(piece.repeat(200_000)).length).toBeLessThanOrEqual(
      piece.length * 200_000,
    );
  },
);
