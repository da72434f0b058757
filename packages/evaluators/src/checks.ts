import {
  type CheckExpectation,
  type CheckResults,
  type Disposition,
  type Evaluation,
  type EvidencePointer,
  type Expectation,
  type Finding,
  type Judgment,
  type Observation,
  observationsOf,
  parseEvidencePointer,
  pointersOf,
  profileOf,
} from "@plumbline/contracts";
import { truncate } from "@plumbline/display";
import {
  formatExplanation,
  outcomeIn,
  quotableText,
  type Selection,
  selectSteps,
} from "@plumbline/eval-quality";
import type { Scorer } from "./scorer.js";

const MAX_QUOTE_LENGTH = 500;
const TERSE_CHANNELS = ["exit-code", "response-status", "call-inputs"];

/** The built-in checks, less those that the user's evaluator decides. */
export function checksScorer(evaluation: Evaluation): Scorer {
  const { decides } = profileOf(evaluation);
  return {
    identity: {},
    answers: (expectation) => isCheck(expectation) && !decides(expectation),
    answersAfterFailedCall: isCheck,
    async score(testCase, transcript, { checked }) {
      const selection = selectSteps(testCase, observationsOf(transcript));
      return judgeChecks(testCase.expectations.filter(isCheck), selection, checked);
    },
  };
}

/** Judges expectations by their own checks, and files a finding for each that is violated. */
export function judgeChecks(
  expectations: CheckExpectation[],
  selection: Selection,
  checked: CheckResults,
): Judgment {
  const results = expectations.map((one) => judgeCheck(one, selection, checked));
  return {
    dispositions: results.map(({ disposition }) => disposition),
    findings: results.flatMap(({ finding }) => finding ?? []),
    grades: {},
  };
}

function isCheck(expectation: Expectation): expectation is CheckExpectation {
  return expectation.kind === "check";
}

function judgeCheck(
  expectation: CheckExpectation,
  selection: Selection,
  checked: CheckResults,
): { disposition: Disposition; finding?: Finding } {
  const sources = pointersOf(expectation.check).flatMap((text) => {
    const pointer = parseEvidencePointer(text);
    const observation = pointer && selection.observations[pointer.stepId];
    return observation ? { pointer, observation } : [];
  });
  const observationIds = [...new Set(sources.map(({ observation }) => observation.observationId))];
  const cited = { expectationId: expectation.id, observationIds };

  const outcome = outcomeIn(checked, expectation.id);
  if (outcome.status === "held") return { disposition: { ...cited, disposition: "held" } };
  const summary = formatExplanation(outcome);
  if (outcome.status !== "violated") {
    return { disposition: { ...cited, disposition: "not-attempted", note: truncate(summary) } };
  }
  return {
    disposition: { ...cited, disposition: "violated" },
    finding: { ...cited, summary, confidence: 1, quotes: quotesFrom(sources).slice(0, 1) },
  };
}

/** The start of each channel that the check reads, those that say most first. */
function quotesFrom(
  sources: { pointer: EvidencePointer; observation: Observation }[],
): Finding["quotes"] {
  const terseness = ({ channel }: { channel: string }): number => TERSE_CHANNELS.indexOf(channel);
  return sources
    .flatMap(({ pointer: { channel, tokens }, observation }) => {
      const source = { channel, ...(channel === "artifact" && { artifactId: tokens[0] }) };
      const text = quotableText(observation, source) ?? "";
      const quote = text.slice(0, MAX_QUOTE_LENGTH).replace(/[\ud800-\udbff]$/, "");
      return quote ? { quote, ...source } : [];
    })
    .sort((a, b) => terseness(a) - terseness(b));
}
