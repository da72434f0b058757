// What the simulations of the audit share: an agent's claims, and a blind pass with known answers.
import type { Row, State, TaskKind, ValidSubmission } from "../../packages/tib-data/src/index.js";
import type { Annotation } from "../../packages/tib-judge/src/blind/reply.js";
import { type Audit, drawAudit } from "../../packages/tib-judge/src/sample/audit.js";
import { syntheticSubmission } from "../../packages/tib-judge/src/synthetic/findings.js";
import { syntheticTask } from "../../packages/tib-judge/src/synthetic/workload.js";
import { times } from "./numbers.js";

export const DOCUMENTS = 3000;
const BUDGET = 160;

/** One condition's labels for the whole corpus. */
export type Labels = { claimed: State[]; blind: State[] };

/** Submits each finding's claims. A document's group is 0, 1 or, for neither, undefined. */
export function submit(
  findings: State[][][],
  groups: readonly (number | undefined)[],
  quotes?: number,
): ValidSubmission {
  const kind: TaskKind = findings[0].length === 2 ? "compound_association" : "group_difference";
  const rows: Row[] = groups.map((group, at) => ({
    doc_id: String(at),
    text: "Then it happened.",
    rating: group === undefined ? 3 : [5, 1][group],
  }));
  return syntheticSubmission(
    syntheticTask("simulated", { kind, documents: rows.length }),
    rows,
    findings.map((conditions) => ({
      quotes,
      conditions: conditions.map((claimed) => ({
        phrase: "it happened",
        claim: (_truth, _row, position) => claimed[position],
      })),
    })),
  );
}

/** The blind pass, given each condition's blind labels for the whole corpus. */
export function annotate({ documents }: Audit, blind: State[][]): Annotation[] {
  return documents.map(({ doc_id }) => {
    return { doc_id, states: blind.map((states) => states[Number(doc_id)]), quotes: [] };
  });
}

/**
 * Submits the findings, with the first `groupSize` documents as one group and the rest as the
 * other, and returns a way to audit them with the real sampler.
 */
export function auditor(
  findings: Labels[][],
  groupSize = DOCUMENTS / 2,
): (seed: string) => { audit: Audit; annotations: Annotation[] } {
  const valid = submit(
    findings.map((conditions) => conditions.map(({ claimed }) => claimed)),
    times(DOCUMENTS, (at) => Number(at < groupSize)),
  );
  const blind = findings.flat().map((labels) => labels.blind);
  return (seed) => {
    const audit = drawAudit(valid, { seed, budget: BUDGET });
    return { audit, annotations: annotate(audit, blind) };
  };
}
