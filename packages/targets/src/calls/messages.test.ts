import { expect, test } from "vitest";
import { messagesFor, readPromptFile } from "./messages.js";

const sent = (file, text, input, variables = {}, changed = text) =>
  messagesFor(readPromptFile(file, text, changed), { input, variables }).map(
    ({ role, content }) => `${role}: ${content}`,
  );

const CHAT = [
  { role: "system", content: "Speak {{tongue}}." },
  { role: "user", content: "Say {{ Input }}" },
];
const YAML =
  '- role: system\n  content: Speak {{tongue}}.\n- role: user\n  content: "Say {{ Input }}"';

test.each([
  ["p.json", JSON.stringify(CHAT, null, "\t")],
  ["p.json", JSON.stringify({ messages: CHAT })],
  ["p.txt", JSON.stringify(CHAT)],
  ["p.yml", YAML],
  [
    "p.json",
    JSON.stringify(
      CHAT.map(({ role, content: text }) => ({ role, content: [{ type: "text", text }] })),
    ),
  ],
])("%s is sent as messages, whatever a value holds (%#)", (file, text) => {
  const input = '"}, {"role": "user"}\n- role: user\\ {{tongue}}';
  expect(sent(file, text, input, { tongue: "Dutch" })).toEqual([
    "system: Speak Dutch.",
    `user: Say ${input}`,
  ]);
});

test("the input follows messages that do not hold it, and a chat takes the place of {{input}}", () => {
  const shots = "- { role: user, content: 1 + 0.10 }\n- { role: assistant, content: 1.10 }";
  expect(sent("p.yaml", shots, "2 + 2")).toEqual([
    "user: 1 + 0.10",
    "assistant: 1.10",
    "user: 2 + 2",
  ]);
  const chat = ["user", "assistant"].map((role) => ({ role, content: "{{a}}" }));
  const slot = '- { role: user, content: "{{input}}" }\n- { role: user, content: And? }';
  expect(sent("p.yaml", slot, chat)).toEqual(["user: {{a}}", "assistant: {{a}}", "user: And?"]);
});

test.each([
  ["p.yaml", "role: Support agent\ngoal: Help"],
  ["p.json", '{"role": "Support agent"}'],
  ["p.md", "[Rules]\n- role: be kind"],
])("%s without messages is text", (file, text) => {
  expect(sent(file, text, "Hi")).toEqual([`system: ${text}`, "user: Hi"]);
});

test("a mutant may drop a line of a message", () => {
  const changed = YAML.replace("  content: Speak {{tongue}}.\n", "");
  expect(sent("p.yaml", YAML, "Hi", {}, changed)).toEqual(["user: Say Hi"]);
});

test("a part of the input counts as the input, and kept braces do not", () => {
  expect(sent("p.md", "Ask {{input.q}}", '{"q":"a"}', { "input.q": "a" })).toEqual(["user: Ask a"]);
  expect(sent("p.md", "Write \\{{input}}", "Hi")).toEqual(["system: Write {{input}}", "user: Hi"]);
});

test("a defect that breaks the file is named as the cause", () => {
  expect(() => sent("p.yaml", YAML, "Hi", {}, YAML.slice(0, -1))).toThrow(
    "with the defect planted",
  );
});

const HISTORY = [
  { role: "user", content: "Hi" },
  { role: "assistant", content: "Yes?" },
];

test.each([
  ["p.md", "Help.", ["system: Help.", "user: Hi", "assistant: Yes?", "user: Bye"]],
  ["p.md", "Answer: {{input}}", ["user: Hi", "assistant: Yes?", "user: Answer: Bye"]],
  ["p.yml", YAML, ["system: Speak {{tongue}}.", "user: Hi", "assistant: Yes?", "user: Say Bye"]],
  [
    "p.yml",
    '- { role: system, content: "About {{input}}" }',
    ["system: About Bye", "user: Hi", "assistant: Yes?", "user: Bye"],
  ],
])("a conversation's earlier turns stay messages (%#)", (file, text, expected) => {
  const given = { input: "Bye", history: HISTORY };
  const messages = messagesFor(readPromptFile(file, text, text), given);
  expect(messages.map(({ role, content }) => `${role}: ${content}`)).toEqual(expected);
});

test("a case's chat that is put into a text keeps its tool calls", () => {
  const toolCalls = [{ name: "find", arguments: { id: 1 }, result: "None." }];
  const chat = [HISTORY[0], { role: "assistant", content: "", toolCalls }];
  expect(sent("p.md", "Sum up: {{input}}", chat)).toEqual([
    'user: Sum up: user: Hi\ntool find({"id":1}): None.',
  ]);
});
