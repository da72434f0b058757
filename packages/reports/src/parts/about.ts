import { basename, dirname } from "node:path";
import {
  type Facts,
  facts,
  formatCost,
  formatDuration,
  formatTokens,
  type Section,
} from "@plumbline/display";
import { sumBy } from "@plumbline/helpers";
import { formatShard } from "@plumbline/io";
import { type Manifest, totalSpending } from "@plumbline/runs";
import type { Figure, Made } from "./outline.js";
import { describeSpending, present } from "./words.js";

/** An evaluation without an `id` is called after its file, and its folder says more than that. */
export function titleOf(runDirectory: string, id = "evaluation"): string {
  return id === "evaluation" ? basename(dirname(dirname(runDirectory))) : id;
}

/** The line under a page's title. */
export function detailsOf({ startedAt, durationMs, partition, shard }: Manifest): string[] {
  return present(
    `${startedAt.slice(0, 16).replace("T", " ")} UTC`,
    `took ${formatDuration(durationMs)}`,
    partition !== "both" && `${partition} partition`,
    shard && `shard ${formatShard(shard)}`,
  );
}

export function spendingFacts(runs: readonly Made[]): Facts {
  // Only what `auto` chose is news to the evaluation's author.
  const chosen = runs.find(({ manifest }) => manifest.provenance?.confinementReason);
  return [
    ["Confinement", (chosen && describeConfinement(chosen.manifest)) ?? ""],
    ["Models", describeSpending(totalSpending(runs.map(({ manifest }) => manifest.spending)))],
    ["Target", describeSpending(totalSpending(runs.map((run) => run.targetSpending)))],
  ];
}

export type CostFigure = Figure & { dollars: number; isPartial: boolean };

/** What the judge and the target cost together. Nothing, where neither has a price. */
export function costFigures({
  manifest,
  targetSpending,
}: Pick<Made, "targetSpending"> & { manifest: Pick<Manifest, "spending"> }): CostFigure[] {
  const parts = [manifest.spending, targetSpending];
  if (parts.every(({ costUsd }) => costUsd === undefined)) return [];
  const cost = sumBy(parts, ({ costUsd = 0 }) => costUsd);
  const tokens = sumBy(parts, (part) => part.inputTokens + part.outputTokens);
  const isPartial = parts.some(
    (part) => part.unpricedReplies > 0 || (part.costUsd === undefined && part.inputTokens > 0),
  );
  const detail = `${formatTokens(tokens)}${isPartial ? "; some replies had no price" : ""}`;
  const label = isPartial ? "Cost, at least" : "Cost";
  return [{ label, value: formatCost(cost), detail, dollars: cost, isPartial }];
}

/** What was tested, and with what. */
export function aboutSection({ manifest, targetSpending }: Made): Section {
  const { invocationId, provenance, servedModels, spending, scoringVersion, caseIds } = manifest;
  const changes = provenance?.dirty ? ", with uncommitted changes" : "";
  return {
    title: "About this run",
    body: facts([
      ["Run", invocationId],
      ["Only the cases", caseIds?.join(", ")],
      ["Commit", provenance?.commit && `${provenance.commit.slice(0, 12)}${changes}`],
      ["Confinement", describeConfinement(manifest)],
      ["Models served", servedModels.join(", ") || undefined],
      ["Model usage", describeSpending(spending) || undefined],
      ["Target usage", describeSpending(targetSpending) || undefined],
      ["Scoring version", scoringVersion.replace("sha256:", "").slice(0, 12)],
    ]),
  };
}

function describeConfinement({ provenance }: Manifest): string | undefined {
  const reason = provenance?.confinementReason;
  switch (provenance?.confinement) {
    case "bubblewrap":
      return `The target ran confined${reason ? `, since ${reason}` : ""}.`;
    case "unavailable":
      return `None, so the target could read and write anything. This host cannot confine: ${reason}`;
    case "opt-out":
      return "Turned off: the target could read and write anything.";
    default:
      return undefined;
  }
}
