import { type Closing, plural } from "@plumbline/display";
import { mergeSubmissions, openData, requireFolder } from "@plumbline/tib-data";
import { isReviewFolder, mergeReviews } from "@plumbline/tib-judge";
import { ExitCode, UsageError } from "../exit-code.js";
import { printLine, terminal, tibCommand } from "../output.js";
import type { Context } from "../usage/define.js";

type Flags = { output: string; data?: string };

export default async function merge(flags: Flags, { operands }: Context): Promise<ExitCode> {
  for (const folder of operands) await requireFolder(folder);
  const join = operands.some(isReviewFolder) ? joinReviews : joinSubmissions;
  terminal.err.closing(await join(operands, flags));
  return ExitCode.ok;
}

async function joinReviews(folders: string[], { output, data }: Flags): Promise<Closing> {
  const expected = data === undefined ? undefined : await openData(data);
  const { shards, reviews, failed } = await mergeReviews(folders, output, expected);
  printLine({ shards, reviews, failed: failed.length });
  const inputs = ["--data", data ?? "data", "--submissions", "submissions", "--reviews", output];
  return {
    tone: failed.length > 0 ? "warn" : "good",
    result: "MERGED",
    summary: `${plural(reviews, "review")} from ${plural(shards, "shard")}, in ${output}.`,
    items: failed.map((id) => `${id} failed; judging into ${output} tries it again`),
    next: tibCommand("evaluate", ...inputs, "--output", "report.json"),
  };
}

async function joinSubmissions(folders: string[], { output, data }: Flags): Promise<Closing> {
  if (data === undefined) throw new UsageError("give --data to merge submissions");
  const merged = await mergeSubmissions(await openData(data), folders, output);
  printLine(merged);
  return {
    tone: merged.failed > 0 ? "warn" : "good",
    result: "MERGED",
    summary: `${plural(merged.submissions, "submission")} from ${plural(merged.shards, "shard")}, in ${output}.`,
    items: merged.failed > 0 ? [`the agent failed on ${plural(merged.failed, "task")}`] : [],
    next: tibCommand("judge", "--data", data, "--submissions", output, "--output", "reviews"),
  };
}
