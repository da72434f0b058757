import { type FormatReader, TODAYS_RULES } from "./format.js";
import { readSnapshot } from "./snapshot.js";
import { StoredScore } from "./stored-score.js";

export const CURRENT_FORMAT: FormatReader = {
  rules: TODAYS_RULES,
  evaluation: readSnapshot,
  score: StoredScore,
};
