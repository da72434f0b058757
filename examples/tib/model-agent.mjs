// An agent for `tib run` that uses a model, through the library under `tib discover`. The model
// proposes conditions and labels every document, and the clearest contrasts become findings.
import { homedir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { evenestSplit, strongestContrasts } from "./agent/contrasts.mjs";
import { submissionOf } from "./agent/finding.mjs";
import { fileForm, readAgentInput } from "./agent/tib-data.mjs";
import {
  createJudgeClient,
  labelDocuments,
  proposeConditions,
  randomSample,
} from "./agent/tib-judge.mjs";

/** A condition that is unknown more often is too vague: the audit would give nothing for it. */
const MAX_UNKNOWN_SHARE = 0.1;

const { AGENT_BASE_URL, AGENT_MODEL, AGENT_API_KEY, AGENT_STORE } = process.env;
if (!AGENT_BASE_URL || !AGENT_MODEL) throw new Error("Set AGENT_BASE_URL and AGENT_MODEL.");
const model = { baseUrl: AGENT_BASE_URL, model: AGENT_MODEL, apiKey: AGENT_API_KEY };

const { task, corpus } = await readAgentInput(await text(process.stdin));
const texts = corpus.rows.map((row) => row.text);
// Answers are kept, so a task that timed out goes on from where it stopped.
const store = join(AGENT_STORE ?? join(homedir(), ".cache", "tib-model-agent"), task.task_id);

const conditions = await label(await propose());
const contrasts = strongestContrasts(task, corpus, conditions);
console.error(
  `${conditions.length} clear conditions, ${contrasts.length} contrasts worth reporting`,
);

const submission = submissionOf(task, corpus, contrasts, {
  limitations: [
    "A model made the labels, and no person checked them.",
    "Conditions were proposed from part of this corpus and the strongest contrast kept, so its size is probably overstated.",
  ],
  abstention: "No proposed condition showed a clear contrast.",
});
process.stdout.write(fileForm(submission));

async function propose() {
  const { names, arms } = evenestSplit(task, corpus);
  const groups = names.map((name, arm) => {
    const own = texts.filter((_, position) => arms[position] === arm);
    // Most documents stay unseen, so a chance pattern among the shown ones cannot carry a finding.
    return { name, texts: randomSample(own, Math.ceil(own.length / 3), task.task_id) };
  });
  const client = createJudgeClient({ ...model, store: { path: join(store, "proposals.jsonl") } });
  try {
    const { conditions } = await proposeConditions(client, { groups, question: task.question });
    return conditions.map(({ inclusion, exclusion }) => ({
      inclusion,
      exclusion: exclusion || "The document makes no such report.",
    }));
  } finally {
    await client.session.close();
  }
}

/** @returns {Promise<import("./agent/finding.mjs").Condition[]>} */
async function label(definitions) {
  const { labels } = await labelDocuments({ texts, definitions, output: store, judge: model });
  const conditions = definitions.map((definition, at) => {
    const having = (...states) =>
      new Set([...texts.keys()].filter((position) => states.includes(labels[position][at].state)));
    return {
      subject: `"${definition.inclusion}"`,
      definition,
      positive: having("positive"),
      unknown: having("unknown", "unreadable"),
      quote: (position) => labels[position][at].quote,
    };
  });
  return conditions.filter(({ unknown }) => unknown.size <= MAX_UNKNOWN_SHARE * texts.length);
}
