import { outcomeStateOf } from "@plumbline/eval-quality";
import { asWritten, type FormatReader } from "../format/format.js";
import { asStored } from "../format/recorded-answers.js";
import { StoredScore } from "../format/stored-score.js";
import { evaluationFromVersion1 } from "./evaluation.js";
import { Version1Evaluation, Version1Score } from "./schemas.js";
import { scanTrials, TRIAL_DETAILS } from "./trials.js";

/** The one migration. It runs as files are read, and leaves them and their digests as they are. */
export const VERSION_1: FormatReader = {
  rules: {
    labelsDecide: false,
    confirmsCatches: false,
    checksSawRealText: false,
    loadsAsToday: false,
    differingDefaults: ["hides-nothing", "not-cut-off"],
  },

  async evaluation(snapshot, files) {
    const old = asWritten<Version1Evaluation>(snapshot, Version1Evaluation, files.evaluation);
    return asStored(evaluationFromVersion1(old));
  },

  trials: scanTrials,
  trialDetails: TRIAL_DETAILS,

  // Reasons were sentences.
  qualification: (written) =>
    JSON.parse(JSON.stringify(written), (key, value) =>
      key === "reasons" ? value.map((text: string) => ({ code: "stored", text })) : value,
    ),

  // Scoring an old run again writes today's score into its folder.
  score: StoredScore.or(
    Version1Score.transform(({ verdict, probes }) => ({
      verdict,
      outcomes: probes.map(({ probeId, state, ...outcome }) => ({
        id: probeId,
        state: outcomeStateOf(state),
        ...outcome,
      })),
    })),
  ),
};
