import { downloadScreen } from "@plumbline/reports/tib";
import { type DownloadOptions, downloadData, findHubToken } from "@plumbline/tib-data";
import type { Context, Ending } from "../handler.js";
import { withProgress } from "../output.js";

type Flags = Pick<DownloadOptions, "output" | "lock" | "revision" | "withLearning" | "organizer">;

export default async function download(flags: Flags, { signal, json }: Context): Promise<Ending> {
  const kilobytes = (bytes: number): number => Math.ceil(bytes / 1000);
  const result = await withProgress("Downloading kB", (update) =>
    downloadData({
      ...flags,
      endpoint: process.env.HF_ENDPOINT?.trim() || undefined,
      token: findHubToken(process.env),
      signal,
      onProgress: ({ done, total, retries }) =>
        update({ done: kilobytes(done), total: kilobytes(total), retries }),
    }),
  );
  const { line, ...snapshot } = result;
  return { line: json ? { ...line, ...snapshot } : line, ...downloadScreen(result, flags) };
}
