import { formatCommand } from "@plumbline/display";
import { agentKeys, withoutKeys } from "@plumbline/tib-data";

const MAY_HOLD_KEY = /^--(?:command|agent-command|base-url|header)(?:=|$)/;

/**
 * The command that goes on from here, less the flags in `dropped` and their values. Keys and the
 * audit's seed stay out of it, since logs get published.
 */
export function sameCommand(...dropped: string[]): string {
  return formatCommand("tib", ...sameWords(...dropped));
}

export function sameWords(...dropped: string[]): string[] {
  // `--fresh` has done its work, unless the run was dry.
  const spent = process.argv.includes("--dry-run") ? "--dry-run" : "--fresh";
  const words = process.argv.slice(2).filter((word) => word !== spent);
  return words.flatMap((word, at) => {
    const earlier = words[at - 1] ?? "";
    if (dropped.some((flag) => flag === earlier || flag === word.split("=")[0])) return [];
    if (MAY_HOLD_KEY.test(word) || (MAY_HOLD_KEY.test(earlier) && !earlier.includes("="))) {
      return withoutKeys([word], agentKeys([word], process.env, "."));
    }
    return earlier === "--audit-seed" ? "SEED" : word.replace(/^(--audit-seed=).*/s, "$1SEED");
  });
}
