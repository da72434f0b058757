import type { Evaluation } from "@plumbline/contracts";
import { type FormatReader, TODAYS_RULES } from "./format.js";
import { StoredScore } from "./stored-score.js";

export const CURRENT_FORMAT: FormatReader = {
  rules: TODAYS_RULES,
  evaluation: (snapshot) => snapshot as Evaluation,
  score: StoredScore,
};
