import { join } from "node:path";
import type { Problem } from "@plumbline/io";
import { messageForm } from "../json/write.js";
import { RECORD_FILE } from "../submission/validate.js";
import { quotedList } from "../text.js";
import { changedFiles, type Fingerprint } from "./identity/fingerprint.js";
import { withoutKeys } from "./keys.js";
import { RunRecord, unconfinedSubmissions } from "./record.js";

/** A folder's settings and agent, or those of the run that is about to start. */
export type Run = { record: RunRecord; agent: Fingerprint | undefined };

/** One problem for each way in which the run in a folder is not the one called `other.name`. */
export function runDifferences(
  folder: string,
  run: Run,
  other: Run & { name: string },
  ignored: readonly (keyof RunRecord)[],
): Problem[] {
  const agents = run.agent && other.agent && ([run.agent, other.agent] as const);
  const isMoved = agents && messageForm(agents[0].command) === messageForm(agents[1].command);
  const skipped = [...ignored, "confined_submissions", ...(isMoved ? ["command"] : [])];
  const settings = RunRecord.keyof().options.flatMap((place) => {
    const [here, there] = [run, other].map(({ record }) => messageForm(comparable(record)[place]));
    if (here === there || skipped.includes(place)) return [];
    const message = `is ${here}, but ${other.name} has ${there}`;
    return [{ file: join(folder, RECORD_FILE), place, message }];
  });
  // Other settings bring other files, which would only repeat the news.
  const changed = agents && settings.length === 0 ? changedFiles(...agents) : [];
  if (changed.length === 0) return settings;
  const message = `was made by another agent than ${other.name}: they differ in ${quotedList(changed)}`;
  return [{ file: folder, message }];
}

/** A problem if a confined run would pass off other submissions in its folder as its own. */
export async function confinementProblems(folder: string, record: RunRecord): Promise<Problem[]> {
  const others = record.confined
    ? await unconfinedSubmissions(folder, record.confined_submissions)
    : [];
  if (others.length === 0) return [];
  const message = `holds submissions that this confined run did not make, for ${quotedList(others)}; move them away, or choose a fresh folder`;
  return [{ file: folder, message }];
}

function comparable(record: RunRecord): RunRecord {
  const { command, confined = false, network = [] } = record;
  return { ...record, command: withoutKeys(command), confined, network };
}
