import { InputError, type Problem } from "@plumbline/io";
import type { DataFolder } from "@plumbline/tib-data";
import { changedData } from "../folder/changed-data.js";
import { readConfig } from "../folder/config.js";
import { holdsAuditWork, missingConfig } from "../folder/contents.js";

/** Where a review names its protocol, which only the configuration can confirm. */
const PROTOCOL_PLACE = "blind_check.protocol_sha256";

/**
 * Throws the problems that scoring found, with their cause in place of its symptoms where that is
 * changed data or a missing configuration. Otherwise it returns what to warn of.
 */
export async function diagnoseReviews(
  {
    data,
    reviews: folder,
    references,
  }: { data: DataFolder; reviews?: string; references?: string },
  { problems, accepted }: { problems: readonly Problem[]; accepted: number },
): Promise<Problem[]> {
  if (folder === undefined) return refuse(problems);
  // Reviews carry all that their scores need, so an unreadable configuration stops nothing.
  const config = await readConfig(folder).catch(() => null);
  if (config === null || !(await holdsAuditWork(folder).catch(() => accepted > 0))) {
    return refuse(problems);
  }
  if (config !== undefined) {
    // Changed data can make every submission invalid, and then no review is read at all.
    const change = accepted === 0 && (await changedData({ folder, config }, data, references));
    return refuse(change ? [change] : problems);
  }
  const others = problems.filter(({ place }) => place !== PROTOCOL_PLACE);
  const missing = missingConfig(
    folder,
    others.length < problems.length
      ? "restore it, since it alone tells which prompts they were made with"
      : "the report cannot confirm their quality prompt, and `tib judge` cannot continue them",
  );
  return problems.length === 0 ? [missing] : refuse([missing, ...others]);
}

function refuse(problems: readonly Problem[]): Problem[] {
  if (problems.length > 0) throw new InputError(problems);
  return [];
}
