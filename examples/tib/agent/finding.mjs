import { writeUp } from "./reading.mjs";
import { completeSubmission } from "./tib-data.mjs";

const SUPPORTING_DOCUMENTS = 4;

/**
 * A condition, with the positions of the documents that report it or leave it open.
 * @typedef {object} Condition
 * @property {string} subject What a claim calls it.
 * @property {string[]} [words] Of a phrase. Two that share one are not distinct conditions.
 * @property {{ inclusion: string, exclusion: string }} definition
 * @property {Set<number>} positive
 * @property {Set<number>} unknown
 * @property {(position: number) => string} quote The words with which a positive reports it.
 */

/**
 * A submission with a finding for each contrast, or an abstention if there is none.
 * @param {(import("./contrasts.mjs").Split & { conditions: Condition[] })[]} contrasts
 * @param {{ limitations: string[], abstention: string }} method What holds for all of the agent's work.
 */
export function submissionOf(task, corpus, contrasts, { limitations, abstention }) {
  const draft = {
    findings: contrasts.map((contrast) => draftFinding(contrast, corpus.rows, limitations)),
    abstention_reason: contrasts.length > 0 ? "" : abstention,
  };
  const result = completeSubmission(draft, task, corpus);
  if (result.status === "invalid") throw new Error(JSON.stringify(result.problems, null, 2));

  // The prose reads the statistics, so it is written once they are known.
  const findings = result.findings.map((checked, at) => {
    const { conditions, names } = contrasts[at];
    return {
      ...checked.finding,
      ...writeUp(checked, { subject: conditions.at(-1).subject, names }),
    };
  });
  return { ...result.submission, findings };
}

function draftFinding({ comparison, arms, conditions }, rows, limitations) {
  const idsOf = (positions) => Array.from(positions, (position) => rows[position].doc_id);
  return {
    claim: "To be written from the statistics.",
    scope: `The ${arms.filter((arm) => arm === 0 || arm === 1).length} compared documents, of ${rows.length} in this corpus.`,
    comparison,
    definitions: conditions.map(({ definition }, at) => ({
      condition_id: `c${at + 1}`,
      ...definition,
    })),
    assignments: conditions.map(({ positive, unknown }, at) => ({
      condition_id: `c${at + 1}`,
      positive_doc_ids: idsOf(positive),
      negative_doc_ids: "rest",
      unknown_doc_ids: idsOf(unknown),
    })),
    evidence: evidenceFor(conditions, arms, rows),
    limitations: [...limitations, "It describes this corpus, and shows no cause."],
  };
}

function evidenceFor(conditions, arms, rows) {
  const positions = [...rows.keys()];
  const stated = (position) => conditions.filter(({ positive }) => positive.has(position));
  const isKnown = (position) => conditions.every(({ unknown }) => !unknown.has(position));
  const spans = (position, role) => {
    const { doc_id, text } = rows[position];
    const quotes = new Set(stated(position).map(({ quote }) => quote(position)));
    if (quotes.size === 0) quotes.add(opening(text));
    return Array.from(quotes, (quote) => ({ doc_id, quote, role }));
  };
  // Both kinds of evidence say most where the claim finds the condition commoner.
  const rates = [0, 1].map((arm) => {
    const side = positions.filter((position) => arms[position] === arm && isKnown(position));
    return side.filter((position) => conditions.at(-1).positive.has(position)).length / side.length;
  });
  const isHigher = (position) => Number(arms[position] === Number(rates[1] > rates[0]));
  const ranked = positions.toSorted((a, b) => isHigher(b) - isHigher(a));
  const supporting = ranked.filter((position) => stated(position).length === conditions.length);
  const counterexample = ranked.find(
    (position) =>
      isKnown(position) &&
      stated(position).length === conditions.length - 1 &&
      rows[position].text.trim() !== "",
  );
  return [
    ...supporting.slice(0, SUPPORTING_DOCUMENTS).flatMap((one) => spans(one, "supporting")),
    ...(counterexample === undefined ? [] : spans(counterexample, "counterexample")),
  ];
}

/** No one sentence shows that a document is silent, so a negative is quoted from its start. */
function opening(text) {
  return [...text.trim()].slice(0, 200).join("");
}
