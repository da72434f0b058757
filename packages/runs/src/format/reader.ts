import { scanJournal } from "@plumbline/io";
import { type FormatReader, TODAYS_RULES } from "./format.js";
import { readSnapshot } from "./snapshot.js";
import { StoredScore } from "./stored-score.js";
import { DETAILS, SUMMARIES } from "./trial-entries.js";

export const CURRENT_FORMAT: FormatReader = {
  rules: TODAYS_RULES,
  evaluation: readSnapshot,
  trials: (path) => scanJournal(path, SUMMARIES),
  trialDetails: DETAILS,
  qualification: (written) => written,
  score: StoredScore,
};
