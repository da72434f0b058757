import { formatCommand } from "@plumbline/display";

/** The folders and files that one command hands to the next. */
export type Paths = { data: string; submissions: string; reviews?: string; references?: string };

/** `tib run --data data`, quoted for a shell. A flag without a value is left out. */
export function tibCommand(name: string, flags: Record<string, string | undefined>): string {
  const words = Object.entries(flags).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, value],
  );
  return formatCommand("tib", name, ...words);
}

export function runNext(data: string): string {
  return tibCommand("run", { data, command: "YOUR AGENT", output: "submissions" });
}

export function judgeNext({ data, submissions, reviews = "reviews", references }: Paths): string {
  return tibCommand("judge", { data, submissions, output: reviews, references });
}

export function evaluateNext({ data, submissions, reviews, references }: Paths): string {
  return tibCommand("evaluate", { data, submissions, reviews, references, output: "report.json" });
}

export function validateNext(data: string, submission: string): string {
  return tibCommand("validate", { data, submission });
}
