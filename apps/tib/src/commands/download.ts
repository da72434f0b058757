import { join } from "node:path";
import { formatCommand, plural } from "@plumbline/display";
import { type DownloadOptions, downloadData, findHubToken } from "@plumbline/tib-data";
import { ExitCode } from "../exit-code.js";
import { judgeNext, runNext } from "../next-step.js";
import { printLine, terminal, withProgress } from "../output.js";
import type { Context } from "../usage/define.js";

type Flags = Pick<
  DownloadOptions,
  "output" | "lock" | "revision" | "withLearning" | "organizer"
> & {
  json?: boolean;
};

export default async function download(flags: Flags, { signal }: Context): Promise<ExitCode> {
  const kilobytes = (bytes: number): number => Math.ceil(bytes / 1000);
  const { line, ...snapshot } = await withProgress("Downloading kB", (update) =>
    downloadData({
      ...flags,
      endpoint: process.env.HF_ENDPOINT?.trim() || undefined,
      token: findHubToken(process.env),
      signal,
      onProgress: ({ done, total, retries }) =>
        update({ done: kilobytes(done), total: kilobytes(total), retries }),
    }),
  );
  printLine(flags.json ? { ...line, ...snapshot } : line);
  const references = formatCommand("--references", join(flags.output, "references.json"));
  terminal.err.closing({
    tone: "good",
    result: "VERIFIED",
    summary: `${plural(snapshot.fetched, "file")} fetched, ${snapshot.kept} already there`,
    facts: [
      ["Commit", snapshot.commit],
      ["Folder", flags.output],
    ],
    next: flags.organizer
      ? `${judgeNext("data", "submissions")} ${references}`
      : runNext(flags.output),
  });
  return ExitCode.ok;
}
