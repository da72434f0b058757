import { verifyScreen } from "@plumbline/reports/tib";
import { verifyData } from "@plumbline/tib-data";
import type { Context, Ending } from "../handler.js";
import { withProgress } from "../output.js";

type Flags = { data: string; withLearning?: boolean };

export default async function verify(flags: Flags, { signal }: Context): Promise<Ending> {
  const line = await withProgress("Checking", (onProgress) =>
    verifyData(flags.data, { withLearning: flags.withLearning, signal, onProgress }),
  );
  return { line, ...verifyScreen(line, flags.data) };
}
