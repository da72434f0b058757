import { checkShape } from "@plumbline/io";
import type { FormatReader } from "../format/format.js";
import { StoredScore } from "../format/stored-score.js";
import { evaluationFromVersion1 } from "./evaluation.js";
import { Version1Evaluation, Version1Score } from "./schemas.js";

/** The one migration. It runs as files are read, and leaves them and their digests as they are. */
export const VERSION_1: FormatReader = {
  rules: {
    labelsDecide: false,
    confirmsCatches: false,
    checksSawRealText: false,
    loadsAsToday: false,
  },

  evaluation(snapshot, file) {
    checkShape(snapshot, Version1Evaluation, { file });
    // Parsing reorders keys, and label files hold digests of the steps as they were written.
    return evaluationFromVersion1(snapshot as Version1Evaluation);
  },

  // Scoring an old run again writes today's score into its folder.
  score: StoredScore.or(
    Version1Score.transform(({ verdict, probes }) => ({
      verdict,
      outcomes: probes.map(({ probeId, ...outcome }) => ({ id: probeId, ...outcome })),
    })),
  ),
};
