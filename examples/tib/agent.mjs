// A baseline agent for `tib run`. It uses no model: a condition is a phrase, and a finding is a
// phrase whose rate differs sharply between groups, between periods, or beside another phrase.
import { text } from "node:stream/consumers";
import { strongestContrasts } from "./agent/contrasts.mjs";
import { submissionOf } from "./agent/finding.mjs";
import { commonPhrases } from "./agent/phrases.mjs";
import { fileForm, readAgentInput } from "./agent/tib-data.mjs";

const { task, corpus } = await readAgentInput(await text(process.stdin));
const phrases = commonPhrases(corpus.rows);
const contrasts = strongestContrasts(task, corpus, phrases);
console.error(`${phrases.length} common phrases, ${contrasts.length} contrasts worth reporting`);

const submission = submissionOf(task, corpus, contrasts, {
  limitations: [
    "Labels come from matching a phrase, so reports in other words count as negative.",
    "This is the strongest of many contrasts tried, so its size is probably overstated.",
  ],
  abstention: "No phrase showed a clear contrast.",
});
process.stdout.write(fileForm(submission));
