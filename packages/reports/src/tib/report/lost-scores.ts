import { formatList, plural } from "@plumbline/display";
import { InputError } from "@plumbline/io";
import { type LostScore, lostScores, type Report } from "@plumbline/tib-judge";

const IDS_NAMED = 3;

/** Throws, naming the likely slip, if `report` lacks a score that the one in `file` holds. */
export async function refuseToLoseScores(
  file: string,
  report: Report,
  reviews: string | undefined,
): Promise<void> {
  const lost = await lostScores(file, report);
  if (lost.length === 0) return;
  const named = formatList(
    lost.map(({ task_id }) => task_id),
    IDS_NAMED,
  );
  const message = `holds scores for ${plural(lost.length, "task")} (${named}) that the new report would lose, so nothing was written. ${likelySlip(lost, reviews)} To keep both reports, choose another --output; to replace this one, delete it first`;
  throw new InputError({ file, message });
}

function likelySlip(lost: readonly LostScore[], reviews: string | undefined): string {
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
