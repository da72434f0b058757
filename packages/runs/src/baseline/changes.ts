import { CLEAN_ARM_ID } from "@plumbline/contracts";
import type { Change } from "@plumbline/eval-quality";
import { groupBy } from "@plumbline/helpers";
import type { BaselineComparison } from "./compare.js";

/** The worst first. */
const OUTCOMES = ["regressions", "undecided", "withinNoise", "improvements"] as const;

/** All that changed in one case, one planted defect or one pass rate. */
export type GroupedChange = {
  /** A contract has clean controls in place of cases. */
  kind: "case" | "clean control" | "planted defect" | "pass rate";
  place: string;
  /** The list of the comparison that holds the worst of its changes. */
  outcome: (typeof OUTCOMES)[number];
  message: string;
};

/**
 * A comparison lists each expectation of each case. People count cases, so this gives each case
 * once, under the worst that happened to it, and the worst first.
 */
export function groupChanges(
  comparison: BaselineComparison & { status: "compared" },
): GroupedChange[] {
  const hasRate = new Set(comparison.rateChanges.map(({ probeId }) => probeId));
  const subjectOf = ({ probeId, caseId }: Change): Pick<GroupedChange, "kind" | "place"> => {
    const isOwn = probeId === CLEAN_ARM_ID;
    if (caseId !== undefined)
      return isOwn ? { kind: "case", place: caseId } : { kind: "clean control", place: probeId };
    if (!hasRate.has(probeId)) return { kind: "planted defect", place: probeId };
    return { kind: "pass rate", place: isOwn ? "The target" : probeId };
  };
  const all = OUTCOMES.flatMap((outcome) =>
    comparison[outcome].map((one) => ({ ...subjectOf(one), outcome, message: one.message })),
  );
  const groups = groupBy(all, ({ kind, place, message }) =>
    kind === "pass rate" ? `${place} ${message}` : `${kind} ${place}`,
  );
  return [...groups.values()].flatMap(([worst, ...others]) => {
    const messages = [worst, ...others].map((one) =>
      one?.outcome === "withinNoise" ? `${one.message}, which may be chance` : one?.message,
    );
    return worst ? { ...worst, message: messages.join("; ") } : [];
  });
}
