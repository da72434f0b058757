import { ExitCode } from "@plumbline/runs";
import { initEvaluation } from "@plumbline/trials";
import type { Context, Ending } from "../context.js";

export default async function init(_flags: unknown, context: Context): Promise<Ending> {
  const [kind, own] = context.operands;
  const { files, confined, advice } = await initEvaluation(context.evaluation, { kind, own });
  context.terminal.out.closing({
    tone: "good",
    result: "Written",
    summary: files.join(", "),
    items: advice,
    next: context.command("run"),
  });
  return { exitCode: ExitCode.ok, summary: `wrote ${files[0]}`, json: { files, confined } };
}
