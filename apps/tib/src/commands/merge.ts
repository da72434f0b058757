import { mergedReviewsScreen, mergedSubmissionsScreen } from "@plumbline/reports/tib";
import { mergeSubmissions, openData, requireFolder } from "@plumbline/tib-data";
import { isReviewFolder, mergeReviews } from "@plumbline/tib-judge";
import { type Context, type Ending, UsageError } from "../handler.js";

type Flags = { output: string; data?: string };

export default async function merge(
  { output, data }: Flags,
  { operands }: Context,
): Promise<Ending> {
  for (const folder of operands) await requireFolder(folder);
  if (operands.some(isReviewFolder)) {
    const expected = data === undefined ? undefined : await openData(data);
    const merged = await mergeReviews(operands, output, expected);
    const line = { shards: merged.shards, reviews: merged.reviews, failed: merged.failed.length };
    return { line, ...mergedReviewsScreen(merged, { data, output }) };
  }
  if (data === undefined) throw new UsageError("give --data to merge submissions");
  const line = await mergeSubmissions(await openData(data), operands, output);
  return { line, ...mergedSubmissionsScreen(line, { data, output }) };
}
