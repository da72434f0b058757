import { codePointLength } from "@plumbline/tib-data";
import { estimateCost, type Work } from "../asking/estimate.js";
import type { CheckPlan } from "../check/check.js";
import { unpaidWork } from "../check/labelling/annotator.js";
import { plannedGroups } from "../check/scope.js";
import {
  type DiscoverOptions,
  type DiscoveryScope,
  drawForMeasuring,
  type Prepared,
  prepareDiscovery,
  withDigests,
} from "./prepare.js";
import { MAX_CONDITIONS, PROPOSAL_PROMPT } from "./prompt.js";
import { type Contrast, proposalMessage } from "./request.js";
import type { StoredProposals } from "./stored-proposals.js";

export type DiscoveryPlan = CheckPlan &
  DiscoveryScope & {
    /** The size of the proposing request. Null when the proposals are stored. */
    proposal_chars: number | null;
    /** How many conditions the cost is for: those stored, or the most that there can be. */
    condition_count: number;
  };

const TYPICAL_SENTENCE = "x".repeat(120);
const TOKENS_PER_PROPOSAL = 70;

/** Counts and sizes the requests that are not yet paid for. It sends nothing and writes nothing. */
export async function planDiscovery(options: DiscoverOptions): Promise<DiscoveryPlan> {
  const prepared = await prepareDiscovery(options);
  const { source, scope } = prepared;
  const { proposals, work } =
    "stored" in source
      ? { proposals: source.stored, work: undefined }
      : guessed(prepared, source.contrast);
  const { population, documents } = await drawForMeasuring(prepared, proposals, options);
  const labelling = await unpaidWork(options, [
    documents.map(({ text }) => text),
    proposals.conditions,
  ]);
  return {
    status: "planned",
    groups: plannedGroups(population, documents),
    proposal_chars: work?.input_chars ?? null,
    condition_count: proposals.conditions.length,
    ...estimateCost(work ? [work, ...labelling] : labelling, options.judge),
    ...scope,
  };
}

/** The proposing request, and the most proposals that it can give. */
function guessed(
  prepared: Prepared,
  contrast: Contrast,
): { proposals: StoredProposals; work: Work } {
  const { user, shown } = proposalMessage(contrast);
  const conditions = Array.from({ length: MAX_CONDITIONS }, (_, at) => ({
    inclusion: `${at}${TYPICAL_SENTENCE}`,
    exclusion: TYPICAL_SENTENCE,
  }));
  return {
    proposals: withDigests(prepared, { conditions, shown, dropped: 0 }),
    work: {
      requests: 1,
      input_chars: codePointLength(PROPOSAL_PROMPT + user),
      estimated_output_tokens: MAX_CONDITIONS * TOKENS_PER_PROPOSAL,
    },
  };
}
