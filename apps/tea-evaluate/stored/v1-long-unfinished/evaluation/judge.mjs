#!/usr/bin/env node
// Not a model: a rule that lets this example run without a key.
import { text } from "node:stream/consumers";

const prompt = await text(process.stdin);
const [tag] = prompt.match(/<judge-answer nonce="\w+">/);
const { rubrics } = JSON.parse(
  prompt.slice(prompt.search(/^Rubrics and evidence/m)).replace(/.*/, ""),
);

const scores = rubrics.flatMap(({ rubricId, criteria }) =>
  criteria.map(({ criterionId, evidence }) => {
    const costs = String(evidence).match(/\$\d+|\bfree\b/gi) ?? [];
    const note = `It names ${costs.length} cost(s).`;
    return { rubricId, criterionId, score: Number(costs.length === 1), note };
  }),
);
console.log(`${tag}${JSON.stringify({ scores })}</judge-answer>`);
