import { ExitCode, proposeTargetFindings } from "@plumbline/trials";
import type { Context, Ending } from "../context.js";

export default async function targetFindings(
  flags: { run?: string; outcomes?: boolean; json?: boolean },
  { evaluation, terminal }: Context,
): Promise<Ending> {
  const { run: id, outcomes } = flags;
  const proposal = await proposeTargetFindings(evaluation, { id, outcomes });
  if (!flags.json) terminal.out.line(JSON.stringify(proposal, null, 2));
  return { exitCode: ExitCode.ok, json: proposal };
}
