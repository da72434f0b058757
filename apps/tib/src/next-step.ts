import { agentKeys, withoutKeys } from "@plumbline/tib-data";
import { tibCommand } from "./output.js";

const MAY_HOLD_KEY = /^--(?:command|agent-command|base-url|header)(?:=|$)/;

export function runNext(data: string): string {
  return tibCommand("run", "--data", data, "--command", "YOUR AGENT", "--output", "submissions");
}

export function judgeNext(
  data: string,
  submissions: string,
  { reviews = "reviews", references }: { reviews?: string; references?: string } = {},
): string {
  const inputs = ["--data", data, "--submissions", submissions];
  const more = references === undefined ? [] : ["--references", references];
  return tibCommand("judge", ...inputs, "--output", reviews, ...more);
}

/**
 * The command that goes on from here, less the flags in `dropped` and their values. Keys and the
 * audit's seed stay out of it, since logs get published.
 */
export function sameCommand(...dropped: string[]): string {
  return tibCommand(...sameWords(...dropped));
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
