import { formatList, plural } from "@plumbline/display";
import { InputError } from "@plumbline/io";
import type { LostScore } from "@plumbline/tib-judge";

const IDS_NAMED = 3;

/** Throws, naming the likely mistake, if the report in `file` holds scores that the new one has `lost`. */
export function refuseToLoseScores(
  file: string,
  lost: readonly LostScore[],
  reviews: string | undefined,
): void {
  if (lost.length === 0) return;
  const named = formatList(
    lost.map(({ task_id }) => task_id),
    IDS_NAMED,
  );
  const message = `holds scores for ${plural(lost.length, "task")} (${named}) that the new report would lose, so nothing was written. ${likelyMistake(lost, reviews)} To keep both reports, choose another --output; to replace this one, delete it first`;
  throw new InputError({ file, message });
}

function likelyMistake(lost: readonly LostScore[], reviews: string | undefined): string {
  const statuses = new Set(lost.map(({ status }) => status));
  if (statuses.has(null)) return "Check --data, which lacks them.";
  if (statuses.has("pending_review")) {
    return reviews === undefined
      ? "Add --reviews with the output folder of `tib judge`."
      : `Check --reviews: ${reviews} lacks their reviews.`;
  }
  return statuses.has("unresolved")
    ? "Check --reviews, which leaves them unresolved."
    : `Check --submissions, where they are now ${[...statuses].join(" or ")}.`;
}
