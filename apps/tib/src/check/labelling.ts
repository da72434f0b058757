import { setFlagsFromString } from "node:v8";
import { type AnnotatorOptions, UnfinishedError } from "@plumbline/tib-judge";
import { watchTraffic } from "../judging/traffic.js";
import { printLine, terminal, withProgress } from "../output.js";
import { unfinishedClosing } from "./terminal.js";

type Listeners = Pick<AnnotatorOptions, "onEvent" | "onProgress">;

/** Shows the progress of work that labels texts. If labels stay missing, it says so and gives nothing. */
export async function withLabelling<T>(
  { json }: { json?: boolean },
  work: (listeners: Listeners) => Promise<T>,
): Promise<T | undefined> {
  // The sample stays in memory, and by default the heap may grow to four times what is in use.
  setFlagsFromString("--heap-growing-percent=20");
  try {
    return await withProgress("Labelling texts", (update) =>
      work({ onEvent: watchTraffic(update), onProgress: update }),
    );
  } catch (error) {
    if (!(error instanceof UnfinishedError)) throw error;
    const { message, texts, reasons, usage } = error;
    if (json)
      printLine({ version: 1, status: "unfinished", error: message, texts, reasons, usage });
    terminal.err.closing(unfinishedClosing(error));
    return undefined;
  }
}
