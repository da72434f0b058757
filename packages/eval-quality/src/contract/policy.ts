import { type CoverageGap, type Policy, Severity } from "@plumbline/contracts";
import type { GapScore } from "./result.js";

export function reachesFloor(
  { severity }: { severity: Severity },
  { severityFloor }: Pick<Policy, "severityFloor">,
): boolean {
  return Severity.options.indexOf(severity) >= Severity.options.indexOf(severityFloor);
}

/** The gap with the first of its waivers, if any, that has not expired by `now`. */
export function scoreGap({ waiver, laterWaivers = [], ...gap }: CoverageGap, now: Date): GapScore {
  const inForce = [waiver, ...laterWaivers].find((one) => one && new Date(one.expiresAt) > now);
  return inForce ? { ...gap, waiverId: inForce.id } : gap;
}
