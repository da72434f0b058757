import { plural } from "@plumbline/display";
import type { OutdatedReport, Zeroed } from "@plumbline/tib-judge";

// What `compare` and `leaderboard` both say of their reports.

export function outdatedNote({ file, audit_rules_version: version }: OutdatedReport): string {
  const fault =
    version === null
      ? "is a report of the original tib, so its scores are not audited"
      : "was scored under older audit rules, which may pass what today's mark down";
  return `${file} ${fault}. Run \`tib evaluate\` again on its reviews, which is free.`;
}

export function oversizedNote(name: string, { oversized }: Zeroed): string[] {
  if (oversized === 0) return [];
  return [
    `${name} gets 0 for ${plural(oversized, "submission")} too large to judge; its report names the limit.`,
  ];
}
