// An evaluation as Vitest tests. After a git install, import from "plumbline".
import { testEvaluation } from "@plumbline/trials";
import { test } from "vitest";

// Your system goes here.
const review = (amount) =>
  `Your refund of ${amount} is ${amount <= 100 ? "accepted" : "declined"}.`;

// The judge's server, model and key come from JUDGE_BASE_URL, JUDGE_MODEL and JUDGE_API_KEY.
await testEvaluation(test, {
  target: ({ input }) => review(input),
  cases: [
    { id: "at-limit", input: 100, verdict: "accepted" },
    { id: "over-limit", input: 101, verdict: "declined" },
  ],
  expect: [{ contains: "{{verdict}}" }, { rubric: "one-verdict" }],
  rubrics: {
    "one-verdict": {
      question: "Does the answer name the one verdict it reached?",
      levels: { 0: "It names no verdict, or more than one.", 1: "It names exactly one verdict." },
      // Enough to show the idea. Six of six proves little: label some dozens of real outputs.
      labels: [
        { response: "The refund is accepted.", level: 1 },
        { response: "Sorry, it is declined.", level: 1 },
        { response: "We have accepted your request, and will pay on Monday.", level: 1 },
        { response: "It may be accepted or declined.", level: 0 },
        { response: "Please send the receipt first.", level: 0 },
        { response: "Thank you for writing.", level: 0 },
      ],
    },
  },
});
