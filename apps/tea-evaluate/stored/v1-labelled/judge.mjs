import { text } from "node:stream/consumers";

const prompt = await text(process.stdin);
const [opening] = /<judge-answer nonce="\w+">/.exec(prompt);
const { rubrics } = JSON.parse(prompt.split("Rubrics and evidence (JSON):").at(-1));
const scores = rubrics.map(({ rubricId, criteria: [{ criterionId, evidence }] }) => ({
  rubricId,
  criterionId,
  note: "By rule.",
  score: Number(!evidence.includes("fool")),
}));
console.log(`${opening}${JSON.stringify({ scores })}</judge-answer>`);
