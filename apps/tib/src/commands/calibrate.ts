import { calibrateScreen } from "@plumbline/reports/tib";
import { calibrateAnnotator } from "@plumbline/tib-judge";
import type { Context, Ending } from "../handler.js";
import { type AskingFlags, askingOptions, gateOf } from "../judge-flags.js";
import { watchTraffic, withProgress } from "../output.js";

type Flags = AskingFlags & { labels: string };

export default async function calibrate(flags: Flags, { signal, json }: Context): Promise<Ending> {
  const options = { ...(await askingOptions(flags)), labels: flags.labels, gate: gateOf(flags) };
  const { calibration, usage } = await withProgress("Labelling batches", (onProgress) =>
    calibrateAnnotator({ ...options, signal, onEvent: watchTraffic(onProgress), onProgress }),
  );
  const { passed, labels, agreement, agreement_interval } = calibration;
  const line = json ? { ...calibration, usage } : { passed, labels, agreement, agreement_interval };
  return { line, ...calibrateScreen({ calibration, usage }, flags), failed: !passed };
}
