import { setFlagsFromString } from "node:v8";
import { unfinishedScreen } from "@plumbline/reports/tib";
import { type AnnotatorOptions, UnfinishedError } from "@plumbline/tib-judge";
import type { Ending } from "./handler.js";
import { watchTraffic, withProgress } from "./output.js";
import { sameCommand } from "./same-command.js";

/** Shows the progress of work that labels texts. If labels stay missing, that is the ending. */
export async function withLabelling(
  json: boolean,
  work: (listeners: Pick<AnnotatorOptions, "onEvent" | "onProgress">) => Promise<Ending>,
): Promise<Ending> {
  // The sample stays in memory, and by default the heap may grow to four times what is in use.
  setFlagsFromString("--heap-growing-percent=20");
  try {
    return await withProgress("Labelling texts", (update) =>
      work({ onEvent: watchTraffic(update), onProgress: update }),
    );
  } catch (error) {
    if (!(error instanceof UnfinishedError)) throw error;
    const { message, texts, reasons, usage } = error;
    const line = { version: 1, status: "unfinished", error: message, texts, reasons, usage };
    return { ...(json && { line }), ...unfinishedScreen(error, sameCommand()), failed: true };
  }
}
