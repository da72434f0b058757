import { plural } from "@plumbline/display";
import type { Settling } from "@plumbline/trials";

export function labelUrl(rubric: string, size?: number): string {
  return `/label?${new URLSearchParams({ rubric, ...(size && { size: String(size) }) })}`;
}

export function describeSettling({ standing, more }: Settling): string {
  if (standing === "above")
    return "At the last check, the labels showed that the judge reaches the minimum agreement.";
  if (standing === "below")
    return "At the last check the judge fell short, and more labels will not help.";
  if (more === null) return "The minimum agreement is 100%, which no number of labels can prove.";
  const miss = standing === "unchecked" ? "no miss" : "no further miss since the last check";
  const basis =
    standing === "unchecked" ? " This judge has not been checked on this rubric as it stands." : "";
  return more === 0
    ? `That is enough to settle the gate, assuming ${miss}. Check the judge.`
    : `${plural(more, "more label")} would settle the gate, assuming ${miss}.${basis}`;
}
