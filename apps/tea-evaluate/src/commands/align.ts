import { loadEvaluation } from "@plumbline/contracts";
import { reportAlignment } from "@plumbline/reports";
import { type AlignOptions, alignEvaluation } from "@plumbline/trials";
import type { Context, Ending } from "../context.js";
import { withProgress } from "../progress.js";

type Flags = Omit<AlignOptions, "env" | "signal" | "onEvent">;

export default async function align(flags: Flags, context: Context): Promise<Ending> {
  const { command } = context;
  const loaded = await loadEvaluation(context.evaluation, { rubricsOnly: true });
  const alignment = await withProgress("align", context, (controls) =>
    alignEvaluation(loaded, { ...flags, ...controls }),
  );
  const given = [
    ...(flags.rubric ? ["--rubric", flags.rubric] : []),
    ...(flags.guidanceModel ? ["--guidance-model", flags.guidanceModel] : []),
    ...(flags.write ? ["--write"] : []),
  ];
  const again = (...words: string[]): string => command("align", ...given, ...words);
  return reportAlignment(alignment, { command, again });
}
