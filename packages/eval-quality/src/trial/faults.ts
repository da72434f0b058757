import {
  type Finding,
  type Observation,
  observationsOf,
  repeated,
  type TrialRecord,
} from "@plumbline/contracts";
import { truncate } from "@plumbline/display";
import { quotableText } from "../quotation.js";

/** Why a record cannot be believed: its judgment must rest on what the record itself observed. */
export function recordFaults({ transcript, judgment, faults = [] }: TrialRecord): string[] {
  const observations = observationsOf(transcript);
  const byId = new Map(observations.map((observation) => [observation.observationId, observation]));
  const cited = [...judgment.dispositions, ...judgment.findings].flatMap(
    ({ observationIds }) => observationIds,
  );
  return [
    ...faults,
    ...repeated(observations.map(({ observationId }) => observationId)).map(
      (id) => `two observations share the ID ${id}`,
    ),
    ...repeated(judgment.dispositions.map(({ expectationId }) => expectationId)).map(
      (id) => `the evaluator judged ${id} twice`,
    ),
    ...[...new Set(cited)]
      .filter((id) => !byId.has(id))
      .map((id) => `the evaluator cites the observation ${id}, which the trial does not have`),
    ...judgment.findings.flatMap((finding) => unwitnessedQuotes(finding, byId)),
  ];
}

function unwitnessedQuotes(finding: Finding, byId: Map<string, Observation>): string[] {
  const cited = finding.observationIds.flatMap((id) => byId.get(id) ?? []);
  return finding.quotes
    .filter((quote) => !cited.some((source) => quotableText(source, quote)?.includes(quote.quote)))
    .map(({ quote, channel }) => {
      const text = truncate(JSON.stringify(quote));
      return `a finding quotes ${text}, which is not in the ${channel} of any observation it cites`;
    });
}
