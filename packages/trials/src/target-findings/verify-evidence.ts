import { isDeepStrictEqual } from "node:util";
import {
  type Case,
  citedName,
  type FindingSubjects,
  type Probe,
  type TargetFinding,
} from "@plumbline/contracts";
import { formatList } from "@plumbline/display";
import { probeStateOf, type TrialScore } from "@plumbline/eval-quality";
import { fails, passes, type RunEvidence } from "./run-evidence.js";

type Claim = Pick<TargetFinding, "source" | "evidence">;

const CLAIMS_FAILURE: TargetFinding["source"][] = [
  "clean-control-failure",
  "intermittent-behavior",
  "behavior-failure",
];

/** Everything that a finding says of a run and that the run does not show. */
export function* untrueClaims(
  claim: Claim,
  shown: RunEvidence,
  subjects: FindingSubjects,
): Iterable<string> {
  const { probe: probeId = "", score, paths = [], trials, qualification } = claim.evidence;
  const subject = subjects.probes.get(probeId);
  if (!subject) return;
  const probe = shown.probe(probeId);
  const lack = probe ? scoreMismatch(score, shown) : `run ${shown.id} has no probe ${probeId}`;
  if (lack) yield lack;
  if (lack || !probe) return;
  // Saying whether anything else is true would reveal it.
  if (subject.heldOut) return yield* untrueGapView(claim, probe, shown);

  const opened = paths.length > 0 ? shown.ungrantedPaths(probe) : [];
  const unseen = paths.filter((path) => !opened.includes(path));
  if (unseen.length > 0)
    yield `run ${shown.id} does not record that ${probeId} opened ${formatList(unseen, 5)} without a grant; only a \`records\` harness reports that`;
  if (!score && !trials && !qualification) return;
  const theCase = shown.case(claim.evidence.case);
  if (theCase) yield* untrueOfCase(claim, { probe, theCase, shown, subjects });
  else if (claim.evidence.case === undefined) yield `needs a case, as run ${shown.id} has several`;
  else yield `run ${shown.id} has no case ${claim.evidence.case}`;
}

export function scoreMismatch(score: string | undefined, shown: RunEvidence): string | undefined {
  if (score === undefined || score === shown.scoreId) return undefined;
  return shown.scoreId === null
    ? `run ${shown.id} has no score: it stopped, is unfinished, or is a shard or a preflight`
    : `the score of run ${shown.id} has the run's own ID, not ${score}`;
}

function* untrueGapView(
  { source, evidence: { gapView } }: Claim,
  probe: Probe,
  shown: RunEvidence,
): Iterable<string> {
  if (!gapView) return;
  const result = shown.resultOf(probe.id);
  const actual = { probeClass: probe.class, ...result };
  if (!result) yield `run ${shown.id} has no trial of ${probe.id}`;
  else if (!isDeepStrictEqual(gapView, actual))
    yield `gapView must be what run ${shown.id} gives: ${JSON.stringify(actual)}`;
  else if (!result.votes.some(fails)) yield `no trial of ${probe.id} failed`;
  else if (source === "intermittent-behavior" && !result.votes.some(passes))
    yield `no trial of ${probe.id} passed, so the failure is not intermittent`;
}

function* untrueOfCase(
  claim: Claim,
  within: { probe: Probe; theCase: Case; shown: RunEvidence; subjects: FindingSubjects },
): Iterable<string> {
  const { probe, theCase, shown, subjects } = within;
  const { qualification, finding, trials } = claim.evidence;
  const where = `${citedName(claim.evidence)} in run ${shown.id}`;
  if (qualification) {
    const actual = shown.cleanArmFailure(probe, theCase);
    if (!actual) yield `the clean arm of ${where} was not violated`;
    else if (actual !== qualification) yield `the qualification of ${where} is ${actual}`;
  }
  if (finding) {
    const holding = shown.processFindings(probe, theCase, subjects).get(finding);
    if (!holding || trials?.some((trial) => !holding.includes(trial)))
      yield `${finding} is no finding of the process phase in the cited trials of ${where}`;
  }
  const recorded = shown.trialsOf(probe.id, theCase.id);
  const demand = unmetDemand(claim, recorded);
  if (!demand) return;
  const states =
    recorded.map(({ index, state }) => `${index} ${probeStateOf(state)}`).join(", ") || "none";
  yield `${demand}; the trials of ${where} are: ${states}`;
}

function unmetDemand({ source, evidence }: Claim, recorded: TrialScore[]): string | undefined {
  const { trials = [], trialCount = recorded.length } = evidence;
  const cited = recorded.filter(({ index }) => trials.includes(index));
  const others = recorded.filter((trial) => !cited.includes(trial));
  if (cited.length < trials.length) return "a cited trial is not recorded";
  if (trialCount !== recorded.length) return `trialCount must be ${recorded.length}`;
  if (!CLAIMS_FAILURE.includes(source)) return undefined;
  if (!cited.every(({ state }) => fails(state))) return "each cited trial must have failed";
  if (source === "intermittent-behavior" && !others.every(({ state }) => passes(state)))
    return "each trial that is not cited must have passed";
  if (evidence.qualification || recorded.some(({ state }) => fails(state))) return undefined;
  return "a trial must have failed";
}
